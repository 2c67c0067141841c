// The ways in which a person can sign in.
import { Refusal } from "@/lib/platform/refusal";
import type { MemberActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import type { Settings } from "@/server/platform/settings";
import { providerIdOf } from "../oidc/identity";

/** What the sign-in page needs, before anybody is known. */
export const signInOptions = ({ app: { url, settings } }: Context<unknown>) => ({
  /** Passkeys and single sign-on work only at this address. */
  url,
  provider: settings.oidc?.name ?? null,
});

async function methodsOf(db: Db, { oidc }: Settings, userId: string) {
  const accounts = await db.account.findMany({ where: { userId }, select: { providerId: true } });
  const has = (providerId: string) => accounts.some((account) => account.providerId === providerId);
  return {
    hasPassword: has("credential"),
    isLinked: oidc !== undefined && has(providerIdOf(oidc)),
    passkeys: await db.passkey.findMany({
      where: { userId },
      select: { id: true, name: true, backedUp: true, createdAt: true },
      orderBy: { createdAt: "asc" },
    }),
  };
}

export const listMethods = async (context: Context<MemberActor>) => ({
  ...signInOptions(context),
  ...(await methodsOf(context.app.db, context.app.settings, context.actor.userId)),
});

function removeMethod({ app, actor: { userId } }: Context<MemberActor>, remove: (db: Db) => Promise<unknown>) {
  return app.db.$transaction(async (db) => {
    await db.$executeRaw`SELECT FROM "User" WHERE id = ${userId} FOR UPDATE`;
    await remove(db);
    const { hasPassword, isLinked, passkeys } = await methodsOf(db, app.settings, userId);
    if (hasPassword || isLinked || passkeys.length > 0) return;
    throw new Refusal("conflict", "This is your only way to sign in. Add another one first.");
  });
}

export const removePasskey = (context: Context<MemberActor>, { id }: { id: string }) =>
  removeMethod(context, (db) => db.passkey.deleteMany({ where: { id, userId: context.actor.userId } }));

export const unlinkProvider = (context: Context<MemberActor>) =>
  removeMethod(context, (db) =>
    db.account.deleteMany({ where: { userId: context.actor.userId, providerId: { not: "credential" } } }),
  );
