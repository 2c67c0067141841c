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

  // Nobody can tell any more what the work was to be, or how to check it.
  if (erased && !task.doneAt && task.archival?.reason !== "merged" && !isTerminal(task.status)) return "erased";
  // The agent must not come back to an approval that a person has since taken away. A file's task reads its file instead.
  return isApprovedBy(task, review.id) || review.delivery || task.mirror ? null : "task_moved";
}
