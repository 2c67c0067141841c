import type { BetterAuthPlugin } from "better-auth";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { createAuthEndpoint, createAuthMiddleware } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { betterAuth } from "better-auth/minimal";
import { z } from "zod";
import { ADDRESS_HEADER } from "@/server/platform/caller";
import type { App } from "@/server/platform/context";
import { isDatabaseError } from "@/server/platform/db/faults";
import { newId } from "@/server/platform/ids";
import { log } from "@/server/platform/log";
import { announceDevices } from "../devices/sync-sockets";
import { revokeResetLinks } from "../links/links";

const HOUR_SECONDS = 3_600;

type Parts = Pick<App, "db" | "io" | "secret" | "url">;

/** Starts a session after a sign-in code or an identity provider has been verified. It has no HTTP route. */
const serverSessions = {
  id: "vouched-sessions",
  endpoints: {
    startSession: createAuthEndpoint.serverOnly(
      { method: "POST", body: z.object({ userId: z.string() }) },
      async (call) => {
        const { internalAdapter } = call.context;
        const user = await internalAdapter.findUserById(call.body.userId);
        if (!user) throw new Error("The account is gone.");
        await setSessionCookie(call, { user, session: await internalAdapter.createSession(user.id) });
      },
    ),
  },
} satisfies BetterAuthPlugin;

/** Changing the password always signs out the other sessions, whatever the request says. */
const signOutOthersWithNewPassword = createAuthMiddleware(async ({ path, body }) => {
  if (path === "/change-password") return { context: { body: { ...body, revokeOtherSessions: true } } };
});

/** better-auth also reports each wrong password, with the address that was tried. The request's own line covers that. */
function logFailure(_level: string, ...details: unknown[]) {
  const error = details.find((detail) => detail instanceof Error);
  // Otherwise better-auth would report a wrong passkey, or a successful sign-out.
  if (isDatabaseError(error)) throw error;
  if (error) log.error(error, "A sign-in or a session could not be handled.");
}

export function optionsOf(parts: Parts) {
  const announce = { after: ({ userId }: { userId: string }) => announceDevices(parts, userId) };
  /** Whoever had the old password may have asked for a reset link, or confirmed a pairing that is still unclaimed. */
  async function afterNewPassword({ userId }: { userId: string }) {
    await revokeResetLinks(parts.db, userId);
    await parts.db.pairing.deleteMany({ where: { userId, claimed: false } });
  }
  return {
    appName: "Countersign",
    baseURL: parts.url,
    secret: parts.secret,
    database: prismaAdapter(parts.db, { provider: "postgresql" }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    // Any session can start a new one with a code, so asking for a fresh one would protect nothing.
    session: { expiresIn: 30 * 24 * HOUR_SECONDS, updateAge: HOUR_SECONDS, freshAge: 0 },
    onAPIError: { throw: true },
    telemetry: { enabled: false },
    logger: { level: "error" as const, log: logFailure },
    // The HTTP layer checks origins and throttles sign-in, for these routes as for all others.
    rateLimit: { enabled: false },
    advanced: {
      disableCSRFCheck: true,
      cookiePrefix: "countersign",
      database: { generateId: () => newId() },
      ipAddress: { ipAddressHeaders: [ADDRESS_HEADER] },
    },
    hooks: { before: signOutOthersWithNewPassword },
    databaseHooks: {
      session: { create: announce, delete: announce },
      account: { update: { after: afterNewPassword } },
    },
  };
}

export const createAuth = (parts: Parts) => betterAuth({ ...optionsOf(parts), plugins: [serverSessions] });

export type Auth = ReturnType<typeof createAuth>;

declare module "@/server/platform/context" {
  interface App {
    auth: Auth;
  }
}
