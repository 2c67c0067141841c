import { usePathname, useSearchParams } from "next/navigation";
import { useSessions } from "@/components/agents/session-list";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { projectPath } from "@/components/platform/navigation";
import { Tabs } from "@/components/platform/ui/tabs";
import { sessionQueries } from "@/lib/app/page-queries";
import { TASK_FILTER_FIELDS } from "@/lib/tasks/board-address";

/** Query parameters that are kept when switching between the board and the table. */
const KEPT: string[] = [...TASK_FILTER_FIELDS, "order"];

export function Views() {
  const projectId = useCurrentProject().id;
  const { sessions = [] } = useSessions(sessionQueries(projectId).sessions);
  const [pathname, query] = [usePathname(), useSearchParams()];
  const kept = [...query].filter(([name]) => KEPT.includes(name));
  const path = projectPath(projectId, "/board");
  const board = kept.length > 0 ? `${path}?${new URLSearchParams(kept)}` : path;
  const table = `${path}?${new URLSearchParams([["view", "table"], ...kept])}`;
  return (
    <Tabs
      label="Views"
      current={pathname === path ? (query.get("view") === "table" ? table : board) : pathname}
      tabs={[
        { label: "Board", href: board },
        { label: "Table", href: table },
        { label: "Agents", href: `${path}/agents`, count: sessions.length },
        { label: "Workbench", href: `${path}/workbench` },
        { label: "Charts", href: `${path}/charts` },
      ]}
    />
  );
}
