import type { App } from "@/server/platform/context";
import { type Io, type LiveSocket, rooms, socketsIn } from "@/server/platform/realtime/io";
import { readReview } from "@/server/reviews/find";
import { waiterOn } from "@/server/reviews/waiters";

/** The latest pending lookup of each review's viewers. The result of an older lookup is ignored. */
const counts = new Map<string, Promise<unknown>>();

/** Sends this server's viewers the list of viewers on all servers. */
export async function showPresence(io: Io, reviewId: string) {
  const room = rooms.review(reviewId);
  if (socketsIn(io, room).length === 0) return;
  const count = io
    .in(room)
    .fetchSockets()
    .catch(() => socketsIn(io, room));
  counts.set(reviewId, count);
  const viewers = await count;
  if (counts.get(reviewId) !== count) return;
  counts.delete(reviewId);
  const typing = new Map<string, boolean>();
  for (const { data } of viewers)
    typing.set(data.actor.userId, Boolean(typing.get(data.actor.userId) || data.viewing?.typing));
  io.local.to(room).emit(
    "presence",
    reviewId,
    [...typing].map(([userId, typing]) => ({ userId, typing })),
  );
}

function announce(io: Io, reviewId: string) {
  io.serverSideEmit("presence", reviewId);
  void showPresence(io, reviewId);
}

export function leaveReview(io: Io, socket: LiveSocket) {
  const { viewing } = socket.data;
  if (!viewing) return;
  socket.data.viewing = undefined;
  void socket.leave(rooms.review(viewing.reviewId));
  announce(io, viewing.reviewId);
}

export async function viewReview(app: App, socket: LiveSocket, reviewId: string | null, typing: boolean) {
  const { db, io } = app;
  const { actor, viewing } = socket.data;
  if (viewing?.reviewId === reviewId) {
    viewing.typing = typing;
    return announce(io, viewing.reviewId);
  }
  leaveReview(io, socket);
  if (!reviewId || actor.kind !== "member") return;
  const { projectId } = await readReview({ app, actor }, reviewId);
  if (!socket.connected || !socket.rooms.has(rooms.project(projectId))) return;
  socket.data.viewing = { reviewId, projectId, typing };
  await socket.join(rooms.review(reviewId));
  announce(io, reviewId);
  socket.emit("waiter", reviewId, await waiterOn(db, reviewId));
}
