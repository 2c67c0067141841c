import { SYSTEM } from "@/lib/platform/events/decider";
import { emailField } from "@/lib/platform/fields";
import { createLink, revokeResetLinks } from "@/server/identity/links/links";
import { recordAccess } from "@/server/identity/projects/record-access";
import { lockHead, Transaction } from "@/server/platform/events/transaction";
import { REGISTRY } from "../registry";
import type { OperatorContext } from "./operations";

/** Creates the link and logs it in each of the member's projects, in one transaction. Earlier links are revoked. */
export async function createResetLink({ db: database, url, feed }: OperatorContext, { email }: { email: string }) {
  const user = await database.user.findUnique({ where: { email: emailField.catch("").parse(email) } });
  if (!user) throw new Error("No account has that email address.");
  const userId = user.id;
  const { link, commits } = await database.$transaction(async (db) => {
    const commits = [];
    // A fixed lock order, so that two resets cannot deadlock.
    const memberships = await db.member.findMany({
      where: { userId, role: { not: null } },
      orderBy: { projectId: "asc" },
    });
    for (const { projectId } of memberships) {
      const transaction = new Transaction(db, REGISTRY, projectId, SYSTEM, await lockHead(db, projectId));
      await recordAccess(transaction, { type: "password.reset_link_created", userId });
      commits.push(await transaction.flush(() => []));
    }
    await revokeResetLinks(db, userId);
    return { link: await createLink(db, url, { kind: "reset", userId }), commits };
  });
  for (const commit of commits) if (commit) await feed?.publish(commit);
  return { url: link.url };
}
