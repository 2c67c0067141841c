import { fromNodeHeaders } from "better-auth/node";
import type { App, RequestContext } from "@/server/platform/context";
import { announceDevices } from "../devices/sync-sockets";

export async function endSessions(app: App, where: { userId: string; id?: string | { not: string } }) {
  const { count } = await app.db.session.deleteMany({ where });
  await announceDevices(app, where.userId);
  return count;
}

/** Signs the calling browser in, in place of any session that it has. */
export async function startSession({ app, actor, headers, setCookies }: RequestContext, userId: string) {
  const started = await app.auth.api.startSession({
    body: { userId },
    headers: fromNodeHeaders(headers),
    returnHeaders: true,
  });
  setCookies(started.headers);
  if (actor?.kind === "member") await endSessions(app, { userId: actor.userId, id: actor.sessionId });
}
