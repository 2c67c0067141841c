import { Bot, ChartColumn, ClipboardList, SquareKanban, Table2 } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useCurrentProject } from "@/components/project/current-project";
import { useSessions } from "@/components/session/session-list";
import { projectPath } from "@/components/shell/navigation";
import { Link } from "@/components/ui/link";
import { TASK_FILTER_FIELDS } from "@/lib/task/board-address";

const VIEWS = [
  { view: "board", label: "Board", icon: SquareKanban },
  { view: "table", label: "Table", icon: Table2 },
  { view: "agents", label: "Agents", icon: Bot },
  { view: "workbench", label: "Workbench", icon: ClipboardList },
  { view: "charts", label: "Charts", icon: ChartColumn },
] as const;
type View = (typeof VIEWS)[number]["view"];

/** The views, and the controls of the open one. */
export function Toolbar({ open, children }: { open: View; children?: ReactNode }) {
  const projectId = useCurrentProject().id;
  const { sessions = [] } = useSessions({ projectId });
  const board = projectPath(projectId, "/board");
  const query = useSearchParams();
  const filter = Object.fromEntries([...query].filter(([name]) => TASK_FILTER_FIELDS.some((field) => field === name)));
  const addresses = {
    board: { pathname: board, query: filter },
    table: { pathname: board, query: { view: "table", ...filter } },
    agents: `${board}/agents`,
    workbench: `${board}/workbench`,
    charts: `${board}/charts`,
  };
  return (
    <div className="gutter relative flex shrink-0 items-center gap-2 overflow-x-auto border-b py-2">
      <nav aria-label="Views" className="flex shrink-0 rounded-lg bg-hover p-0.5">
        {VIEWS.map(({ view, label, icon: Icon }) => (
          <Link
            key={view}
            href={addresses[view]}
            aria-current={view === open ? "page" : undefined}
            className="flex h-7 touch:h-10 items-center gap-1.5 rounded-md px-2.5 font-medium text-muted text-sm hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-control"
          >
            <Icon />
            <span className="max-sm:sr-only">{label}</span>
            {view === "agents" && sessions.length > 0 && (
              <span className="font-normal tabular-nums">{sessions.length}</span>
            )}
          </Link>
        ))}
      </nav>
      {children}
    </div>
  );
}
