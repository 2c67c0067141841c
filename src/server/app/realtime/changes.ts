// Each socket gets every change, since it counts positions, but only the rows that its caller may read.
import type { Change } from "@/lib/platform/live";
import { isPrivate, mayRead, type Readership } from "@/lib/reviews/readers";
import type { Actor } from "@/server/platform/actor";
import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { rooms, socketsIn } from "@/server/platform/realtime/io";
import { IS_PRIVATE } from "@/server/reviews/readable";

type PrivateReviews = Map<string, Readership>;

async function privateReviewsIn(db: Db, { reviews, comments }: Change): Promise<PrivateReviews> {
  const found: PrivateReviews = new Map(reviews.filter(isPrivate).map((review) => [review.id, review]));
  const unchanged = new Set(comments.map(({ reviewId }) => reviewId));
  for (const { id } of reviews) unchanged.delete(id);
  if (unchanged.size === 0) return found;
  const rows = await db.$queryRaw<{ id: string; snapshot: Readership }[]>`
    SELECT id, snapshot FROM "Review" WHERE id = ANY(${[...unchanged]}) AND ${IS_PRIVATE}`;
  for (const { id, snapshot } of rows) found.set(id, snapshot);
  return found;
}

function narrowed(change: Change, actor: Actor, privateReviews: PrivateReviews): Change {
  const isReadable = (id: string) => {
    const review = privateReviews.get(id);
    return !review || mayRead(review, actor);
  };
  const reviews = change.reviews.filter(({ id }) => isReadable(id));
  // Some comments stay between people, and no agent follows a discussion live.
  const comments = actor.kind === "agent" ? [] : change.comments.filter(({ reviewId }) => isReadable(reviewId));
  const isWhole = reviews.length === change.reviews.length && comments.length === change.comments.length;
  if (isWhole) return change;
  const hasLostReview = change.reviews.some(
    ({ id, formerGuestIds }) => formerGuestIds?.includes(actor.userId) && !isReadable(id),
  );
  return { ...change, reviews, comments, hasLostReview };
}

export const changeFor = async (db: Db, actor: Actor, change: Change) =>
  narrowed(change, actor, await privateReviewsIn(db, change));

/** To this server's sockets only, since every server has its own feed. */
export async function sendChange({ db, io }: App, change: Change) {
  const room = rooms.project(change.projectId);
  const privateReviews = await privateReviewsIn(db, change);
  const apart: string[] = [];
  for (const socket of privateReviews.size > 0 || change.comments.length > 0 ? socketsIn(io, room) : []) {
    const own = narrowed(change, socket.data.actor, privateReviews);
    if (own === change) continue;
    socket.emit("change", own);
    apart.push(socket.id);
  }
  io.local.to(room).except(apart).emit("change", change);
}
