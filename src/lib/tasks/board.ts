import type { Risk } from "@/lib/platform/validation/risk";
import { isWaiting, type Status } from "@/lib/platform/workflow/lifecycle";
import { isClosed, type TaskInfo, type TaskSummary } from "./task";

export const COLUMN_LABELS = {
  backlog: "Backlog",
  shaping: "Shaping",
  waiting: "Waiting for people",
  executing: "Executing",
  assuring: "Assuring",
  blocked: "Blocked",
  done: "Done",
  closed: "Closed",
} as const;
export type Column = keyof typeof COLUMN_LABELS;
export const COLUMNS = Object.keys(COLUMN_LABELS) as [Column, ...Column[]];

export const STATUS_LABELS: Record<Status, string> = {
  new: "New",
  intaking: "Intake",
  awaiting_intake_decision: "Awaiting intake decision",
  discovering: "Discovering",
  awaiting_shape_decision: "Awaiting shape decision",
  awaiting_profile_choice: "Awaiting profile choice",
  planning: "Planning",
  awaiting_approval: "Awaiting approval",
  executing: "Executing",
  assuring: "Assuring",
  blocked: "Blocked",
  cancelled: "Cancelled",
  failed: "Failed",
};

type Placed = Pick<TaskInfo, "status" | "doneAt" | "archival" | "planState">;

export function columnOf({ status, doneAt, archival, planState }: Placed): Column {
  if (doneAt) return "done";
  if (isClosed({ status, archival })) return "closed";
  if (isWaiting(status)) return "waiting";
  // The agent is at work, although the lifecycle holds no approval.
  if (status === "intaking" && planState === "approved_in_terminal") return "executing";
  if (status === "new") return "backlog";
  return status === "executing" || status === "assuring" || status === "blocked" ? status : "shaping";
}

/** Where a move to this status would put the task. */
export const columnAfter = (task: Placed, status: Status) => columnOf({ ...task, status });

export interface TaskFilter {
  ids?: string[];
  column?: Column;
  status?: Status;
  risk?: Risk;
  ownerId?: string;
  /** Null selects unassigned tasks. */
  assigneeId?: string | null;
  /** Every word must occur in the title, the branch or the id. */
  search?: string;
}

/** All that a filter looks at. */
export interface Facets extends Required<Omit<TaskFilter, "search" | "ids">> {
  id: string;
  text: string;
}

const folded = (text: string) => text.normalize("NFKC").toLowerCase();

export const facetsOf = (
  task: Placed & Pick<TaskSummary, "id" | "title" | "risk" | "ownerId" | "assigneeId">,
  branch: string | null | undefined,
): Facets => ({
  id: task.id,
  column: columnOf(task),
  status: task.status,
  risk: task.risk,
  ownerId: task.ownerId,
  assigneeId: task.assigneeId,
  text: folded([task.title, branch, task.id].join("\n")),
});

export const searchWordsOf = (search = "") => folded(search).split(/\s+/).filter(Boolean);

/** Whether a changed task belongs in a list. The server applies the same rule in SQL. */
export function matchesTaskFilter(summary: TaskSummary, filter: TaskFilter) {
  const { ids, column, status, risk, ownerId, assigneeId, search } = filter;
  const task = facetsOf(summary, summary.target?.branch);
  return (
    (!ids || ids.includes(task.id)) &&
    (!column || task.column === column) &&
    (!status || task.status === status) &&
    (!risk || task.risk === risk) &&
    (!ownerId || task.ownerId === ownerId) &&
    (assigneeId === undefined || task.assigneeId === assigneeId) &&
    searchWordsOf(search).every((word) => task.text.includes(word))
  );
}
