// Each socket gets every update, so that it sees no gap in positions, but only the rows that its caller may read.
import type { LiveUpdate } from "@/lib/platform/live";
import { isPrivate, mayRead, type Readership } from "@/lib/reviews/readers";
import type { Actor } from "@/server/platform/actor";
import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { rooms, socketsIn } from "@/server/platform/realtime/io";
import { IS_PRIVATE } from "@/server/reviews/readable";

type PrivateReviews = Map<string, Readership>;

async function privateReviewsIn(db: Db, { reviews, comments }: LiveUpdate): Promise<PrivateReviews> {
  const found: PrivateReviews = new Map(reviews.filter(isPrivate).map((review) => [review.id, review]));
  const unchanged = new Set(comments.map(({ reviewId }) => reviewId));
  for (const { id } of reviews) unchanged.delete(id);
  if (unchanged.size === 0) return found;
  const rows = await db.$queryRaw<{ id: string; snapshot: Readership }[]>`
    SELECT id, snapshot FROM "Review" WHERE id = ANY(${[...unchanged]}) AND ${IS_PRIVATE}`;
  for (const { id, snapshot } of rows) found.set(id, snapshot);
  return found;
}

function narrowed(update: LiveUpdate, actor: Actor, privateReviews: PrivateReviews): LiveUpdate {
  const isReadable = (id: string) => {
    const review = privateReviews.get(id);
    return !review || mayRead(review, actor);
  };
  const reviews = update.reviews.filter(({ id }) => isReadable(id));
  // Agents get no comments here: some are only for people, and no agent needs them live.
  const comments = actor.kind === "agent" ? [] : update.comments.filter(({ reviewId }) => isReadable(reviewId));
  const isWhole = reviews.length === update.reviews.length && comments.length === update.comments.length;
  if (isWhole) return update;
  const hasLostReview = update.reviews.some(
    ({ id, formerGuestIds }) => formerGuestIds?.includes(actor.userId) && !isReadable(id),
  );
  return { ...update, reviews, comments, hasLostReview };
}

export const updateFor = async (db: Db, actor: Actor, update: LiveUpdate) =>
  narrowed(update, actor, await privateReviewsIn(db, update));

/** To this server's sockets only, since every server has its own feed. */
export async function sendUpdate({ db, io }: App, update: LiveUpdate) {
  const room = rooms.project(update.projectId);
  const privateReviews = await privateReviewsIn(db, update);
  const sentSeparately: string[] = [];
  for (const socket of privateReviews.size > 0 || update.comments.length > 0 ? socketsIn(io, room) : []) {
    const own = narrowed(update, socket.data.actor, privateReviews);
    if (own === update) continue;
    socket.emit("change", own);
    sentSeparately.push(socket.id);
  }
  io.local.to(room).except(sentSeparately).emit("change", update);
}
