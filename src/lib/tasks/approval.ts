import { isTerminal, needsApproval } from "@/lib/platform/workflow/lifecycle";
import type { TaskInfo } from "./task";

/** An approval is revoked when its task is sent back or given up, and ended when the work is merged or archived by hand. */
export type Standing = "in_force" | "revoked" | "ended";

/** The state of a task's team approval. The write gate and `check` both use it. */
export function standingOf(task: Pick<TaskInfo, "status" | "resumeTo" | "approval" | "archival">): Standing {
  const { status, resumeTo, approval, archival } = task;
  // A pull request can still be open after its local branch was deleted, or after its task was archived as idle.
  if (archival?.reason === "merged" || archival?.reason === "manual") return "ended";
  return approval?.review && !isTerminal(status) && needsApproval(resumeTo ?? status) ? "in_force" : "revoked";
}

export const isApprovedBy = (task: TaskInfo, reviewId: string) =>
  task.approval?.review?.id === reviewId && standingOf(task) !== "revoked";
