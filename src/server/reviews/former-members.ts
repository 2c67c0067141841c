// Somebody who may no longer review loses their approvals of pending reviews, and their assignments.

import { mayReview, type Role } from "@/lib/identity/projects/roles";
import { existing } from "@/lib/platform/events/decider";
import { currentVersion } from "@/lib/reviews/review";
import { members } from "@/server/identity/areas";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "./areas";
import { hasGuest } from "./readable";

/** The members who may review once the transaction commits. */
export async function reviewerIdsIn(transaction: Transaction) {
  const { db, projectId } = transaction;
  const stored = await db.member.findMany({ where: { projectId }, select: { userId: true, role: true } });
  const changed = transaction.eventsOf(members).flatMap(({ data }) => ("role" in data ? [data] : []));
  const roles = new Map([...stored, ...changed].map(({ userId, role }) => [userId, role as Role | null]));
  return [...roles].flatMap(([userId, role]) => (role && mayReview(role) ? [userId] : []));
}

/** `reopenedIds` are reviews that the read table does not show as pending yet. */
export async function releaseFormerReviewers(transaction: Transaction, reopenedIds: string[] = []) {
  const { db, projectId } = transaction;
  const reviewerIds = await reviewerIdsIn(transaction);
  const held = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Review" WHERE "projectId" = ${projectId} AND state = 'pending' AND (
      snapshot->>'assigneeId' IS NOT NULL OR snapshot#>'{versions,-1,votes}' <> '[]')`;
  for (const id of [...reopenedIds, ...held.map(({ id }) => id)]) {
    const review = existing(await transaction.load(reviews, id));
    for (const userId of [review.assigneeId, ...currentVersion(review).votes.map(({ userId }) => userId)]) {
      if (userId && !reviewerIds.includes(userId)) await transaction.execute(reviews, id, { type: "release", userId });
    }
  }
}

/** Otherwise they could read these private reviews again if they rejoined the project. */
async function unshareWith(transaction: Transaction, userId: string) {
  const shared = await transaction.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Review" WHERE "projectId" = ${transaction.projectId}
      AND ${hasGuest(userId)}`;
  for (const { id } of shared) await transaction.execute(reviews, id, { type: "unshare", userId });
}

export const changesRoles = (transaction: Transaction) =>
  transaction.eventsOf(members).some(({ data }) => data.type === "member.removed" || data.type === "member.role_set");

export async function dropFormerMembers(transaction: Transaction) {
  for (const { data } of transaction.eventsOf(members))
    if (data.type === "member.removed") await unshareWith(transaction, data.userId);
  // A reopened review waits again, with approvals that may be much older.
  const reopened = transaction.eventsOf(reviews).filter(({ data }) => data.type === "review.reopened");
  if (reopened.length === 0 && !changesRoles(transaction)) return;
  await releaseFormerReviewers(
    transaction,
    reopened.map(({ streamId }) => streamId),
  );
}
