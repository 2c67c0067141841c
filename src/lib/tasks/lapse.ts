import { isTerminal } from "@/lib/platform/workflow/lifecycle";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, isFinished, type ReviewInfo } from "@/lib/reviews/review";
import { isApprovedBy } from "./approval";
import type { Task } from "./task";

/** Why an approval no longer stands, or null if it does. `task` is the review's own. */
export function lapseOf(review: ReviewInfo, task: Task | null): "erased" | "task_moved" | null {
  if (review.state !== "approved" || !KIND_TRAITS[review.kind].decisions.approved) return null;
  const { erased } = currentVersion(review);
  if (!task || !KIND_TRAITS[review.kind].approvesWork) return erased && !isFinished(review) ? "erased" : null;

  // With the plan erased, nobody can tell what the work was or how to check it.
  if (erased && !task.doneAt && task.archival?.reason !== "merged" && !isTerminal(task.status)) return "erased";
  // An agent must not collect an approval that a person has since revoked. A mirrored task's agent reads its file
  // instead.
  return isApprovedBy(task, review.id) || review.delivery || task.mirror ? null : "task_moved";
}
