import type { App } from "@/server/platform/context";
import { transact } from "@/server/platform/events/transact";
import { announceDevices } from "../devices/sync-sockets";
import { removeInvitations } from "../links/invitations";
import { consumeLink, type Link, revokeResetLinks } from "../links/links";
import { recordAccess } from "../projects/record-access";
import { removeTokens } from "../tokens/tokens";
import { hashPassword, storePassword } from "./credentials";

/** Leaves the new password as the only way in, since whoever had the account could have added any other. */
export async function resetAccount(app: App, link: Link<"reset">, password: string) {
  const { userId } = link;
  const where = { userId };
  const passwordHash = await hashPassword(app, password);
  await app.db.$transaction(async (db) => {
    await consumeLink(db, link);
    await revokeResetLinks(db, userId);
    await db.account.deleteMany({ where });
    await storePassword(db, userId, passwordHash);
    await db.passkey.deleteMany({ where });
    await db.session.deleteMany({ where });
    await db.pairing.deleteMany({ where });
  });
  await announceDevices(app, userId);
  for (const { projectId } of await app.db.member.findMany({ where: { userId, role: { not: null } } })) {
    await transact(app, projectId, { kind: "member", userId }, async (transaction) => {
      await recordAccess(transaction, { type: "password.reset" });
      await removeTokens(transaction, where);
      await removeInvitations(transaction, where);
    });
  }
}
