import { isPrivate } from "@/lib/reviews/readers";
import { awaitedRefOf, isFinished, type Review } from "@/lib/reviews/review";
import { sourceKeysOf } from "@/lib/reviews/source";
import type { Db } from "@/server/platform/db/client";
import type { Transaction } from "@/server/platform/events/transaction";
import { latestReview } from "./find";
import type { Proposal } from "./propose";
import { refsOf } from "./salt";
import { waiterOn } from "./waiters";

/** An agent starts to wait within this long of submitting. */
const ABOUT_TO_WAIT_MS = 5_000;

const isAttended = async (db: Db, review: Review) =>
  (review.state === "pending" && Date.now() - Date.parse(review.updatedAt) < ABOUT_TO_WAIT_MS) ||
  (await waiterOn(db, review.id)) !== null;

/** The review that a proposal revises, or returns to, if any. */
export async function reviewToContinue(transaction: Transaction, proposal: Proposal): Promise<Review | null> {
  const { db, registry, projectId, actor } = transaction;
  const { kind, taskId, content } = proposal;
  const { sessionKey, worktreeKey } = sourceKeysOf(actor.userId, proposal);
  const refs = refsOf(transaction, kind, content);
  const awaitedRef = { in: refs };
  const sameText = registry.kinds[kind].revisable ? {} : { awaitedRef };
  // Any member's agent can continue a task's review, unless that review is private.
  const sameOwner = isPrivate({ kind }) ? { ownerId: actor.userId } : {};

  if (taskId || sessionKey) {
    const own = await latestReview(db, {
      projectId,
      kind,
      ...sameText,
      ...sameOwner,
      ...(taskId ? { taskId } : { sessionKey }),
    });
    if (own && (!isFinished(own) || refs.some((ref) => ref === awaitedRefOf(own)))) return own;
  }
  if (taskId || !worktreeKey) return null;

  // The agent has come back in a new session. A session that is still there keeps its own review.
  const left = await latestReview(db, { projectId, kind, worktreeKey, awaitedRef });
  return left && left.sessionKey !== sessionKey && (await isAttended(db, left)) ? null : left;
}
