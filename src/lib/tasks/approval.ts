import { isTerminal, needsApproval } from "@/lib/platform/workflow/lifecycle";
import type { TaskInfo } from "./task";

/** An approval is revoked when its task is sent back or given up, and ended when the work is merged or put away. */
export type Standing = "in_force" | "revoked" | "ended";

/** How the team's approval of a task stands. The write gate and `check` both go by it. */
export function standingOf(task: Pick<TaskInfo, "status" | "resumeTo" | "approval" | "archival">): Standing {
  const { status, resumeTo, approval, archival } = task;
  // A pull request can still be open after its local branch was deleted, or after its task lay idle.
  if (archival?.reason === "merged" || archival?.reason === "manual") return "ended";
  return approval?.review && !isTerminal(status) && needsApproval(resumeTo ?? status) ? "in_force" : "revoked";
}

export const isApprovedBy = (task: TaskInfo, reviewId: string) =>
  task.approval?.review?.id === reviewId && standingOf(task) !== "revoked";
