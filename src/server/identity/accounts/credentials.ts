import { Refusal } from "@/lib/platform/refusal";
import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { newId } from "@/server/platform/ids";

/** Slow by design, so call it before a transaction begins. */
export const hashPassword = async ({ auth }: App, password: string) => (await auth.$context).password.hash(password);

export async function storePassword(db: Db, userId: string, passwordHash: string) {
  const credential = { providerId: "credential", accountId: userId };
  await db.account.upsert({
    where: { providerId_accountId: credential },
    create: { ...credential, id: newId(), userId, password: passwordHash },
    update: { password: passwordHash },
  });
}

/** Writes better-auth's rows directly, so that an account and its membership are made in one transaction. */
export async function createUser(
  db: Db,
  user: { id: string; email: string; name: string; createdById?: string },
  passwordHash: string,
) {
  const { count } = await db.user.createMany({ data: user, skipDuplicates: true });
  if (count === 0)
    throw new Refusal("conflict", "This address has an account already. Sign in, then open the link again.");
  await storePassword(db, user.id, passwordHash);
}
