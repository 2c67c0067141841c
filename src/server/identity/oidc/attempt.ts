// One sign-in attempt at the provider. Its state is in a sealed cookie, so only the browser that began it can finish
// it.
import { parseCookies } from "better-auth/cookies";
import { z } from "zod";
import { localPath } from "@/lib/platform/paths/local-path";
import { Refusal } from "@/lib/platform/refusal";
import type { App, RequestContext } from "@/server/platform/context";
import { newSecret } from "@/server/platform/ids";
import { log } from "@/server/platform/log";
import { seal, unseal } from "@/server/platform/seal";
import { requireCaller } from "../auth/permissions";
import { findLink } from "../links/links";
import type { Checks } from "./provider";

const LIFETIME_SECONDS = 600;

export const beginInput = z.discriminatedUnion("purpose", [
  z.object({ purpose: z.literal("signIn"), next: z.string().max(1_000).nullish() }),
  z.object({ purpose: z.literal("link") }),
  z.object({ purpose: z.literal("join"), secret: z.string().max(200) }),
]);

export type Purpose =
  { purpose: "signIn"; next: string } | { purpose: "link"; sessionId: string } | { purpose: "join"; secret: string };
export type Attempt = Purpose & Checks & { expiresAt: number };

export const callbackUrlOf = ({ url }: App) => `${url}/api/oidc/callback`;

const isSecure = ({ url }: App) => url.startsWith("https:");
const cookieNameOf = (app: App) => `${isSecure(app) ? "__Host-" : ""}countersign.oidc`;

function setCookie({ app, setCookies }: RequestContext, value: string, seconds: number) {
  const attributes = `Path=/; Max-Age=${seconds}; HttpOnly; SameSite=Lax${isSecure(app) ? "; Secure" : ""}`;
  setCookies(new Headers({ "set-cookie": `${cookieNameOf(app)}=${value}; ${attributes}` }));
}

async function purposeOf({ app, actor }: RequestContext, input: z.infer<typeof beginInput>): Promise<Purpose> {
  if (input.purpose === "signIn")
    return { purpose: "signIn", next: localPath(input.next ?? null, app.url).slice(0, 1_000) };
  if (input.purpose === "link") return { purpose: "link", sessionId: requireCaller(actor, ["member"]).sessionId };
  if ((await findLink(app.db, input.secret)).kind === "invitation") return input;
  throw new Refusal("invalid", "Only an invitation link can be accepted with single sign-on.");
}

export async function beginAttempt(context: RequestContext, input: z.infer<typeof beginInput>) {
  const { app } = context;
  const { oidc } = app.settings;
  if (!oidc) throw new Refusal("not_found", "This server has no identity provider.");
  const checks = { state: newSecret(), nonce: newSecret(), verifier: newSecret() };
  const attempt = { ...(await purposeOf(context, input)), ...checks, expiresAt: Date.now() + LIFETIME_SECONDS * 1_000 };
  const { authorizationUrl } = await import("./provider");
  const url = await authorizationUrl(oidc, callbackUrlOf(app), checks).catch((error) => {
    log.warn({ cause: error.message }, "The identity provider's settings could not be read.");
    throw new Refusal("conflict", "The identity provider cannot be reached. The server's log has the cause.");
  });
  setCookie(context, await seal(app.secret, JSON.stringify(attempt)), LIFETIME_SECONDS);
  return { url };
}

/** Null unless this browser has an attempt under way with that state. */
export async function takeAttempt(context: RequestContext, state: string | null): Promise<Attempt | null> {
  const { app, headers } = context;
  const sealed = parseCookies(headers.cookie ?? "").get(cookieNameOf(app));
  const attempt: Attempt | null = JSON.parse((sealed && (await unseal(app.secret, sealed))) || "null");
  if (attempt?.state !== state || attempt.expiresAt < Date.now()) return null;
  setCookie(context, "", 0);
  return attempt;
}
