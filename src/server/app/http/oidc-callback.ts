import type { IncomingMessage, ServerResponse } from "node:http";
import { Refusal } from "@/lib/platform/refusal";
import { startSession } from "@/server/identity/auth/session";
import { type Attempt, callbackUrlOf, takeAttempt } from "@/server/identity/oidc/attempt";
import { joinAs, linkIdentity, OidcRefusal, ownerOf, providerIdOf } from "@/server/identity/oidc/identity";
import { queryOf } from "@/server/platform/caller";
import type { RequestContext } from "@/server/platform/context";
import { log } from "@/server/platform/log";
import type { OidcSettings } from "@/server/platform/oidc-settings";

const LINKED_AT = "/account/devices";

/** Returns the page to go on to. */
async function finish(context: RequestContext, oidc: OidcSettings, attempt: Attempt | null, answer: URLSearchParams) {
  const { app, actor } = context;
  if (!attempt) throw new OidcRefusal("expired");
  if (answer.get("error") === "access_denied") throw new OidcRefusal("refused");
  const { claimsFrom } = await import("@/server/identity/oidc/provider");
  const claims = await claimsFrom(oidc, new URL(`${callbackUrlOf(app)}?${answer}`), attempt).catch((error) => {
    log.warn({ cause: error.message, detail: error.error ?? error.cause?.message }, "Single sign-on failed.");
    throw new OidcRefusal("failed");
  });
  const identity = { providerId: providerIdOf(oidc), accountId: claims.sub };
  if (attempt.purpose === "link") {
    if (actor?.kind !== "member" || actor.sessionId !== attempt.sessionId) throw new OidcRefusal("expired");
    await app.db.$transaction((db) => linkIdentity(db, actor.userId, identity));
    return LINKED_AT;
  }
  const isJoining = attempt.purpose === "join";
  const userId = await (isJoining ? joinAs(app, identity, claims, attempt.secret) : ownerOf(app.db, identity));
  if (!userId) throw new OidcRefusal("unknown");
  await startSession(context, userId);
  return isJoining ? "/" : attempt.next;
}

export async function serveOidc(
  request: IncomingMessage,
  response: ServerResponse,
  context: RequestContext,
  path: string,
) {
  const { oidc } = context.app.settings;
  if (!oidc || path !== "callback") throw new Refusal("not_found", "There is no such route.");
  const answer = queryOf(request);
  const attempt = await takeAttempt(context, answer.get("state"));
  const location = await finish(context, oidc, attempt, answer).catch((error) => {
    if (!(error instanceof OidcRefusal)) throw error;
    const next = attempt?.purpose === "signIn" ? `&next=${encodeURIComponent(attempt.next)}` : "";
    return `${attempt?.purpose === "link" ? LINKED_AT : "/sign-in"}?failure=${error.failure}${next}`;
  });
  response.writeHead(302, { location }).end();
}
