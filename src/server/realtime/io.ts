import type { Server, Socket } from "socket.io";
import type { BrowserMessages, ServerMessages } from "@/lib/events/live";
import type { Actor } from "../auth/actor";

interface SocketData {
  actor: Actor;
  viewing?: { reviewId: string; projectId: string; typing: boolean };
}

export type Io = Server<BrowserMessages, ServerMessages, Record<string, never>, SocketData>;
export type LiveSocket = Socket<BrowserMessages, ServerMessages, Record<string, never>, SocketData>;

/** The server alone puts sockets into rooms. */
export const rooms = {
  /** All of a person's browsers. */
  user: (id: string) => `user:${id}`,
  project: (id: string) => `project:${id}`,
  /** The tabs that show this review. */
  review: (id: string) => `review:${id}`,
  /** The one connector of this checkout. */
  checkout: (id: string) => `checkout:${id}`,
  connectors: "connectors",
};

export const socketsIn = (io: Io, room: string) =>
  [...(io.sockets.adapter.rooms.get(room) ?? [])].flatMap((id) => io.sockets.sockets.get(id) ?? []);
