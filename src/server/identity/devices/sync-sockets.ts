// Disconnects the sockets of ended sessions, on every server that shares the database.
import type { App } from "@/server/platform/context";
import { log } from "@/server/platform/log";
import { LISTENING } from "@/server/platform/realtime/cluster";
import { type LiveSocket, rooms, socketsIn } from "@/server/platform/realtime/io";

type Parts = Pick<App, "db" | "io">;

export async function dropSignedOut({ db }: Parts, sockets: LiveSocket[]) {
  const sessionOf = ({ data: { actor } }: LiveSocket) => (actor.kind === "member" ? [actor.sessionId] : []);
  const ids = sockets.flatMap(sessionOf);
  if (ids.length === 0) return;
  const sessions = await db.session.findMany({ where: { id: { in: ids } }, select: { id: true } });
  const alive = new Set(sessions.map(({ id }) => id));
  for (const socket of sockets) if (sessionOf(socket).some((id) => !alive.has(id))) socket.disconnect(true);
}

async function refresh(parts: Parts, userId: string) {
  await dropSignedOut(parts, socketsIn(parts.io, rooms.user(userId)));
  parts.io.local.to(rooms.user(userId)).emit("stale", "devices", {});
}

/** Call it once a session of this person has begun or ended. */
export async function announceDevices(parts: Parts, userId: string) {
  parts.io.serverSideEmit("devices", userId);
  await refresh(parts, userId);
}

export function subscribeToDevices(parts: Parts) {
  const { io } = parts;
  const failed = (error: unknown) => log.error(error, "Sockets could not be checked against their sessions.");
  io.on("devices", (userId) => refresh(parts, userId).catch(failed));
  io.sockets.adapter.on(LISTENING, () => dropSignedOut(parts, [...io.sockets.sockets.values()]).catch(failed));
}
