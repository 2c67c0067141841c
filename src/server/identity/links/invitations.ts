import type { Role } from "@/lib/identity/projects/roles";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { authorize, notFound } from "../auth/permissions";
import { write } from "../auth/write";
import { recordAccess } from "../projects/record-access";
import { createLink } from "./links";

export function createInvitation(context: Context, { projectId, role }: { projectId: string; role: Role }) {
  return write(context, "administer", projectId, async (transaction) => {
    const link = await createLink(transaction.db, context.origin, {
      kind: "invitation",
      projectId,
      role,
      userId: context.actor.userId,
    });
    await recordAccess(transaction, { type: "invitation.created", invitationId: link.id, role });
    return link;
  });
}

export async function listInvitations({ app: { db }, actor }: Context, { projectId }: { projectId: string }) {
  await authorize(db, actor, "administer", projectId);
  const links = await db.link.findMany({
    where: { projectId, expiresAt: { gt: new Date() } },
    orderBy: { expiresAt: "desc" },
  });
  return links.map(({ id, role, userId, expiresAt }) => ({
    id,
    role: role as Role,
    invitedById: userId as string,
    expiresAt,
  }));
}

export async function removeInvitations(transaction: Transaction, chosen: { id: string } | { userId: string }) {
  const where = { ...chosen, projectId: transaction.projectId };
  for (const { id, role } of await transaction.db.link.findMany({ where }))
    await recordAccess(transaction, { type: "invitation.revoked", invitationId: id, role: role as Role });
  await transaction.db.link.deleteMany({ where });
}

export async function revokeInvitation(context: Context, { id }: { id: string }) {
  const link = await context.app.db.link.findUnique({ where: { id } });
  if (!link?.projectId) throw notFound();
  await write(context, "administer", link.projectId, (transaction) => removeInvitations(transaction, { id }));
}
