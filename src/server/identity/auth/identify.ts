import type { IncomingHttpHeaders } from "node:http";
import { TOKEN_PATTERN } from "@/lib/identity/pairing";
import { digestOfText } from "@/lib/platform/digest";
import type { Actor, AgentActor } from "@/server/platform/actor";
import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { isDiskFull } from "@/server/platform/db/faults";
import { holdOn, onHold } from "./holds";

const LAST_USED_PRECISION_MS = 60_000;

async function findAgent(db: Db, token: string): Promise<AgentActor | null> {
  if (!TOKEN_PATTERN.test(token)) return null;
  const found = await db.agentToken.findUnique({ where: { hash: digestOfText(token) } });
  if (!found) return null;
  const { id, userId, projectId, lastUsedAt } = found;
  if (await holdOn(db, projectId)) throw onHold();
  if (Date.now() - (lastUsedAt?.getTime() ?? 0) > LAST_USED_PRECISION_MS) {
    // On a full disk an agent can still read.
    await db.agentToken.updateMany({ where: { id }, data: { lastUsedAt: new Date() } }).catch(() => {});
  }
  return { kind: "agent", userId, tokenId: id, projectId };
}

export const bearerOf = ({ authorization }: IncomingHttpHeaders) => authorization?.match(/^Bearer\s+(.*)$/i)?.[1];

/**
 * Null for an anonymous request. A request with a token is an agent's, whatever cookies it has. With `setCookies`, a
 * session in use is extended.
 */
export async function identify(
  app: App,
  headers: IncomingHttpHeaders,
  setCookies?: (headers: Headers) => void,
): Promise<Actor | null> {
  const bearer = bearerOf(headers);
  if (bearer !== undefined) return findAgent(app.db, bearer);
  if (!headers.cookie) return null;
  const cookies = new Headers({ cookie: headers.cookie });
  const getSession = (disableRefresh: boolean) =>
    app.auth.api.getSession({ headers: cookies, query: { disableRefresh }, returnHeaders: true });
  // On a full disk a person can still read.
  const { response: found, headers: renewal } = await getSession(!setCookies).catch((error) =>
    isDiskFull(error) ? getSession(true) : Promise.reject(error),
  );
  if (found) setCookies?.(renewal);
  return found && { kind: "member", userId: found.user.id, sessionId: found.session.id };
}
