"use client";

import { Bot } from "lucide-react";
import { useMemo } from "react";
import { useSessions } from "@/components/agents/session-list";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { projectPath } from "@/components/platform/navigation";
import { ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { ListHeading } from "@/components/platform/ui/list-heading";
import { LoadFailure } from "@/components/platform/ui/load-failure";
import { Skeleton } from "@/components/platform/ui/skeleton";
import { useRowKeys } from "@/components/reviews/list/use-row-keys";
import { useBoard } from "@/components/tasks/use-board";
import type { Activity } from "@/lib/agents/sessions/session";
import { agentBoardQueries, sessionQueries } from "@/lib/app/page-queries";
import { groupBy } from "@/lib/platform/group";
import type { BoardInput } from "@/lib/tasks/board-address";
import type { TaskSummary } from "@/lib/tasks/task";
import { AgentRow } from "./agent-row";

const GROUPS = ["Need a person", "At work", "Idle"] as const;

function groupOf(activity: Activity, task?: TaskSummary): (typeof GROUPS)[number] {
  if (activity === "working") return "At work";
  return ["waiting", "failed", "silent"].includes(activity) || task?.status === "blocked" ? "Need a person" : "Idle";
}

export default function AgentsPage() {
  const projectId = useCurrentProject().id;
  const { sessions, query } = useSessions(sessionQueries(projectId).sessions);
  const queries = useMemo(() => agentBoardQueries(projectId, query.data ?? []), [projectId, query.data]);
  const { board } = useBoard(queries.board.input as BoardInput);
  useRowKeys();
  if (query.error) return <LoadFailure what="The agents" error={query.error} retry={query.refetch} />;
  if (!sessions) return <Skeleton className="m-4 h-40 md:mx-6" />;
  if (sessions.length === 0) {
    const action = <ButtonLink href={projectPath(projectId, "/settings/agents")}>Connect an agent</ButtonLink>;
    return (
      <EmptyState icon={Bot} title="No agent is running" action={action}>
        Each session in a connected checkout, or over MCP, shows here, with its task and what it is waiting for.
      </EmptyState>
    );
  }
  const tasks = new Map(board?.columns[0]?.items.map((task) => [task.id, task]));
  const rows = sessions.map((row) => ({ ...row, task: tasks.get(row.session.taskIds.at(-1) ?? "") }));
  const groups = groupBy(rows, ({ activity, task }) => groupOf(activity, task));
  return GROUPS.filter((title) => groups.has(title)).map((title) => (
    <section key={title} aria-label={title}>
      <ListHeading label={title}>{groups.get(title)?.length}</ListHeading>
      <ul>
        {groups.get(title)?.map((row) => (
          <AgentRow key={row.session.id} {...row} />
        ))}
      </ul>
    </section>
  ));
}
