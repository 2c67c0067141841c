import type { IncomingHttpHeaders } from "node:http";
import type { Actor } from "@/server/platform/actor";
import type { App } from "@/server/platform/context";
import { isDiskFull } from "@/server/platform/db/faults";
import { findAgent } from "../tokens/find-agent";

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
