import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "better-auth/node";
import { describeSize, LIMITS } from "@/lib/limits";
import { Refusal } from "@/lib/refusal";
import type { RequestContext } from "../api/trpc";
import { requireCaller } from "../auth/permissions";
import { signInFailures } from "../auth/throttle";
import { addressOf } from "./caller";

/** The only routes of better-auth's that are served. Those that check a secret are throttled. */
const ROUTES: Record<string, { forStrangers?: boolean; checksSecret?: boolean }> = {
  "sign-in/email": { forStrangers: true, checksSecret: true },
  "sign-out": { forStrangers: true },
  "get-session": {},
  "change-password": { checksSecret: true },
};

export async function serveAuth(
  request: IncomingMessage,
  response: ServerResponse,
  { app, actor }: RequestContext,
  path: string,
) {
  const route = Object.hasOwn(ROUTES, path) ? ROUTES[path] : undefined;
  if (!route?.forStrangers) requireCaller(actor, ["member"]);
  if (!route) throw new Refusal("not_found", "There is no such route.");
  if (request.headers["transfer-encoding"] || Number(request.headers["content-length"]) > LIMITS.strangerRequest) {
    throw new Refusal("too_large", `Send a Content-Length of at most ${describeSize(LIMITS.strangerRequest)}.`);
  }
  const address = addressOf(request, app.settings);
  // Spent first and refunded on success, so that guesses sent all at once are counted too.
  if (route.checksSecret) await signInFailures.spend(address);
  await toNodeHandler(app.auth)(request, response);
  if (route.checksSecret && response.statusCode < 400) await signInFailures.refund(address);
}
