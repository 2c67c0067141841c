import type { Attachment } from "@/lib/repositories/checkout";
import { authorize, requireCaller } from "@/server/identity/auth/permissions";
import type { App } from "@/server/platform/context";
import { log } from "@/server/platform/log";
import { announceStale, type LiveSocket, rooms } from "@/server/platform/realtime/io";
import { checkoutIdOf } from "./ids";

/** Makes this socket the connector of its checkout, and gives the checkout's id. */
export async function attach({ db, io, stopping }: App, socket: LiveSocket, { machine, path }: Attachment) {
  const actor = requireCaller(socket.data.actor, ["agent"]);
  const { projectId, userId } = actor;
  await authorize(db, actor, "scan", projectId);
  const id = checkoutIdOf(actor, { machine, path });
  const seenAt = new Date();
  const create = { id, projectId, userId, machine, path, repositoryId: id, seenAt };
  await db.checkout.upsert({ where: { id }, create, update: { seenAt } });
  if (!socket.connected || socket.rooms.has(rooms.checkout(id))) return id;

  // Removes any earlier socket, which may be dead without the server knowing.
  io.in(rooms.checkout(id)).except(socket.id).socketsLeave(rooms.checkout(id));
  await socket.join([rooms.checkout(id), rooms.connectors]);
  const announce = () => announceStale(io, "checkouts", { projectId });
  socket.once("disconnect", () => {
    if (stopping.aborted) return;
    db.checkout.updateMany({ where: { id }, data: { seenAt: new Date() } }).then(announce, (error) => {
      log.warn(error, "A connector's disconnection could not be recorded.");
    });
  });
  announce();
  return id;
}
