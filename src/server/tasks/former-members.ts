import type { Transaction } from "@/server/platform/events/transaction";
import { changesRoles, reviewerIdsIn } from "@/server/reviews/former-members";
import { tasks } from "./areas";

/** A task that has ended keeps the name of whoever did the work. */
export async function unassignFormerReviewers(transaction: Transaction) {
  const reviewerIds = await reviewerIdsIn(transaction);
  const assigned = await transaction.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Task" WHERE "projectId" = ${transaction.projectId} AND snapshot->>'assigneeId' <> ALL(${reviewerIds})
      AND snapshot->>'doneAt' IS NULL AND snapshot->>'status' NOT IN ('cancelled', 'failed')`;
  for (const { id } of assigned) await transaction.execute(tasks, id, { type: "assign", assigneeId: null });
}

export async function unassignOnRoleChange(transaction: Transaction) {
  if (changesRoles(transaction)) await unassignFormerReviewers(transaction);
}
