import { Refusal } from "@/lib/platform/refusal";
import type { App } from "@/server/platform/context";
import { newId } from "@/server/platform/ids";
import { createLink } from "../links/links";
import { createUser, hashPassword } from "./credentials";

/** If the server has no account, creates one from the settings, or else returns a set-up link. */
export async function prepareFirstOwner(app: App): Promise<string | null> {
  const { db, settings, url } = app;
  if (await db.user.findFirst({ select: { id: true } })) return null;
  if (!settings.admin) return (await createLink(db, url, { kind: "setup" })).url;
  const { email, password } = settings.admin;
  const passwordHash = await hashPassword(app, password);
  try {
    await db.$transaction(async (transaction) => {
      await createUser(transaction, { id: newId(), email, name: email.slice(0, email.indexOf("@")) }, passwordHash);
      await transaction.link.deleteMany({ where: { kind: "setup" } });
    });
  } catch (error) {
    // Another server on the same database created it first.
    if (!(error instanceof Refusal)) throw error;
  }
  return null;
}
