import { existing } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import { newGuestsOf } from "@/lib/reviews/readers";
import { write } from "@/server/identity/auth/write";
import { peopleOf } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import type { Effect } from "@/server/platform/effects/effect";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { transact } from "@/server/platform/events/transact";
import type { Transaction } from "@/server/platform/events/transaction";
import { comments, reviews } from "./areas";
import { findReview, findReviewFor } from "./find";

/** A mention matches every member who has that name. */
export async function shareWithMentioned(transaction: Transaction, id: string, mentions: string[][]) {
  const review = existing(await transaction.load(reviews, id));
  if (mentions.some((userIds) => userIds.length > 1 && newGuestsOf(review, transaction.actor, userIds).length > 0)) {
    throw new Refusal(
      "conflict",
      "Several members have that name, and all would be let into this private review. One must change theirs first.",
    );
  }
  await transaction.execute(reviews, id, { type: "share", mentionIds: mentions.flat() });
}

export async function unshareReview(context: Context, { id, userId }: { id: string; userId: string }) {
  const { projectId, snapshot } = await findReviewFor(context, "comment", id);
  // An owner who has become a viewer can still take back what they shared.
  await write(context, "read", projectId, async (transaction) => {
    if (snapshot.ownerId !== context.actor.userId)
      throw new Refusal("forbidden", "Only the agent's owner can take somebody out.");
    await transaction.execute(reviews, id, { type: "unshare", userId });
  });
}

/** Release 0.1.0 recorded no guests. A migration queues this for each private review in which somebody was mentioned. */
export const shareMentionedEffect: Effect<{ reviewId: string }> = {
  name: "review.shareMentioned",
  async run(app, { reviewId }) {
    const { projectId, snapshot } = await findReview(app.db, reviewId);
    const rows = await app.db.comment.findMany({ where: { reviewId }, select: ROW_FIELDS });
    const memberIds = (await peopleOf(app.db, projectId)).flatMap(({ id, role }) => (role ? id : []));
    const mentionIds = rows
      .map((row) => typedRow(comments, row).snapshot)
      .filter(({ authorId, byAgent }) => authorId === snapshot.ownerId && !byAgent)
      .flatMap((comment) => comment.mentionIds.filter((id) => memberIds.includes(id)));
    await transact(app, projectId, { kind: "member", userId: snapshot.ownerId }, (transaction) =>
      transaction.execute(reviews, reviewId, { type: "share", mentionIds }),
    );
  },
};
