import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "better-auth/node";
import { describeSize, LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { requireCaller } from "@/server/identity/auth/permissions";
import { asSignInAttempt } from "@/server/identity/auth/throttle";
import type { App, RequestContext } from "@/server/platform/context";

/** The only routes of better-auth's that are served. Those that check a secret are throttled. */
export const AUTH_ROUTES: Record<string, { isPublic?: boolean; checksSecret?: boolean }> = {
  "sign-in/email": { isPublic: true, checksSecret: true },
  "sign-out": { isPublic: true },
  "get-session": {},
  "change-password": { checksSecret: true },
  "passkey/generate-register-options": {},
  "passkey/verify-registration": {},
  "passkey/generate-authenticate-options": { isPublic: true },
  "passkey/verify-authentication": { isPublic: true, checksSecret: true },
};

async function authFor(app: App, path: string) {
  if (!path.startsWith("passkey/")) return app.auth;
  // A challenge that is never answered would stay for ever.
  await app.db.verification.deleteMany({ where: { expiresAt: { lt: new Date() } } });
  return (await import("@/server/identity/auth/passkey-auth")).passkeyAuthOf(app);
}

export async function serveAuth(
  request: IncomingMessage,
  response: ServerResponse,
  { app, actor, address }: RequestContext,
  path: string,
) {
  const route = Object.hasOwn(AUTH_ROUTES, path) ? AUTH_ROUTES[path] : undefined;
  if (!route?.isPublic) requireCaller(actor, ["member"]);
  if (!route) throw new Refusal("not_found", "There is no such route.");
  if (request.headers["transfer-encoding"] || Number(request.headers["content-length"]) > LIMITS.anonymousRequest) {
    throw new Refusal("too_large", `Send a Content-Length of at most ${describeSize(LIMITS.anonymousRequest)}.`);
  }
  async function answer() {
    await toNodeHandler(await authFor(app, path))(request, response);
    return response.statusCode < 400;
  }
  await (route.checksSecret ? asSignInAttempt(address, answer) : answer());
}
