import type { App } from "../app";
import { authorize } from "../auth/permissions";
import { findReview } from "../review/find";
import { waiterOn } from "../review/waiters";
import { type Io, type LiveSocket, rooms, socketsIn } from "./io";

function announce(io: Io, reviewId: string) {
  const typing = new Map<string, boolean>();
  for (const { data } of socketsIn(io, rooms.review(reviewId))) {
    typing.set(data.actor.userId, Boolean(typing.get(data.actor.userId) || data.viewing?.typing));
  }
  io.to(rooms.review(reviewId)).emit(
    "presence",
    reviewId,
    [...typing].map(([userId, typing]) => ({ userId, typing })),
  );
}

export function leaveReview(io: Io, socket: LiveSocket) {
  const { viewing } = socket.data;
  if (!viewing) return;
  socket.data.viewing = undefined;
  void socket.leave(rooms.review(viewing.reviewId));
  announce(io, viewing.reviewId);
}

export async function viewReview({ db, io }: App, socket: LiveSocket, reviewId: string | null, typing: boolean) {
  const { actor, viewing } = socket.data;
  if (viewing?.reviewId === reviewId) {
    viewing.typing = typing;
    return announce(io, viewing.reviewId);
  }
  leaveReview(io, socket);
  if (!reviewId || actor.kind !== "member") return;
  const { projectId } = await findReview(db, reviewId);
  await authorize(db, actor, "read", projectId);
  if (!socket.connected || !socket.rooms.has(rooms.project(projectId))) return;
  socket.data.viewing = { reviewId, projectId, typing };
  await socket.join(rooms.review(reviewId));
  announce(io, reviewId);
  socket.emit("waiter", reviewId, await waiterOn(db, reviewId));
}
