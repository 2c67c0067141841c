import type { Task } from "@/lib/tasks/task";
import type { Db } from "@/server/platform/db/client";
import { findReview, versionOf } from "@/server/reviews/find";
import { readReport } from "@/server/reviews/versions";

/** The version that the team approved, while that approval is in force. One from a terminal or a file is not theirs. */
export async function approvedPlanOf(db: Db, { approval }: Task) {
  if (!approval?.review) return null;
  const { projectId, snapshot: review } = await findReview(db, approval.review.id);
  const version = versionOf(review, approval.review.version);
  return { review, version, paths: (await readReport(db, projectId, version)).paths };
}
