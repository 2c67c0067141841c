import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import type { App } from "../app";
import { newId } from "../ids";
import { rooms } from "../realtime/io";

const DAY_SECONDS = 86_400;

export function createAuth({ db, io, secret, url }: Pick<App, "db" | "io" | "secret" | "url">) {
  return betterAuth({
    appName: "Countersign",
    baseURL: url,
    secret,
    database: prismaAdapter(db, { provider: "postgresql" }),
    emailAndPassword: { enabled: true, disableSignUp: true },
    session: { expiresIn: 30 * DAY_SECONDS },
    telemetry: { enabled: false },
    logger: { level: "error" },
    // The HTTP layer checks origins and throttles sign-in, for these routes as for all others.
    rateLimit: { enabled: false },
    advanced: { disableCSRFCheck: true, cookiePrefix: "countersign", database: { generateId: () => newId() } },
    databaseHooks: {
      session: { delete: { after: async ({ id }) => io.in(rooms.session(id)).disconnectSockets(true) } },
    },
  });
}

export type Auth = ReturnType<typeof createAuth>;
