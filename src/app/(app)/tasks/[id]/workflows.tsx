import { useQuery } from "@tanstack/react-query";
import { HandOffs, ROLE_LABELS } from "@/components/agents/hand-offs";
import { optionsOf } from "@/components/platform/data/queries";
import type { TaskDetail } from "@/components/tasks/task-detail";
import { statusLookOf } from "@/components/tasks/task-status";
import { taskQueries } from "@/lib/app/page-queries";
import { LIFECYCLE, WORKING_STATUSES } from "@/lib/platform/workflow/lifecycle";
import { ROLE_CHAIN } from "@/lib/platform/workflow/role-chain";
import { STATUS_LABELS } from "@/lib/tasks/board";
import { ArcDiagram } from "./arc-diagram";
import { useOutline } from "./dev-flow-state";
import { Part } from "./part";

/** "Done" is not a status, but the diagram shows it as the last stage. */
const LABELS = { ...STATUS_LABELS, done: "Done" };
type Stage = keyof typeof LABELS;

const ROWS: Stage[] = ["new", ...WORKING_STATUSES, "done"];
const EDGES = [...LIFECYCLE.edges, { from: "assuring", to: "done" } as const];
const EXITS = {
  caption: "From any unfinished status",
  stages: LIFECYCLE.stages.filter((status) => !ROWS.includes(status)),
};

export function Lifecycle({ task }: { task: TaskDetail }) {
  const current: Stage = task.doneAt ? "done" : task.status;
  const outline = useOutline(task).data;
  const passed =
    (task.keepsState && outline?.route) ||
    task.timeline.flatMap(({ steps, status }): Stage[] => steps?.map(({ to }) => to) ?? [status]);
  const visited = [...new Set(passed)].filter((stage) => stage !== current).map((stage) => LABELS[stage]);
  return (
    <Part title="Workflow">
      <ArcDiagram
        description={`The task is at ${LABELS[current]}.${visited.length > 0 ? ` It has been at ${visited.join(", ")}.` : ""}`}
        labels={LABELS}
        rows={ROWS}
        edges={EDGES}
        exits={EXITS}
        route={[...passed, current]}
        tone={statusLookOf(task).tone}
        dashed={task.resumeTo}
      />
    </Part>
  );
}

/** Hidden for a task with no hand-offs. */
export function RoleChain({ taskId }: { taskId: string }) {
  const { handOffs } = taskQueries(taskId);
  const { data } = useQuery(optionsOf(handOffs));
  if (data?.steps.length === 0) return null;
  return (
    <Part title="Role chain">
      {data && (
        <div className="mb-3">
          <ArcDiagram
            description={`The task is with the ${ROLE_LABELS[data.holder]}.`}
            labels={ROLE_LABELS}
            rows={ROLE_CHAIN.stages}
            edges={ROLE_CHAIN.edges}
            route={[ROLE_CHAIN.start, ...data.steps.map(({ to }) => to)]}
            tone="accent"
          />
        </div>
      )}
      <HandOffs call={handOffs} />
    </Part>
  );
}
