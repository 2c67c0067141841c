import { z } from "zod";
import { ROLES, type Role } from "@/lib/identity/projects/roles";
import { emailField, idField, nameField, passwordField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import type { Context } from "@/server/platform/context";
import { memberStreamId } from "@/server/platform/events/pseudonyms";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { createUser, hashPassword } from "../accounts/credentials";
import { members } from "../areas";
import { authorize, roleAllows } from "../auth/permissions";
import { write } from "../auth/write";
import { removeInvitations } from "../links/invitations";
import { removeTokens } from "../tokens/tokens";

export const addMember = (transaction: Transaction, userId: string, role: Role) =>
  transaction.execute(members, memberStreamId(transaction.projectId, userId), { type: "add", userId, role });

export const memberInput = z.object({
  projectId: idField,
  email: emailField,
  name: nameField,
  password: passwordField,
  role: z.enum(ROLES),
});

/** Never changes an existing account, and adds one only for the owner who made it: anybody else must be invited. */
export async function createMember(
  context: Context,
  { projectId, email, name, password, role }: z.infer<typeof memberInput>,
) {
  const { app, actor } = context;
  await authorize(app.db, actor, "administer", projectId);
  const passwordHash = await hashPassword(app, password);
  return write(context, "administer", projectId, async (transaction) => {
    const known = await transaction.db.user.findUnique({ where: { email } });
    if (known && known.createdById !== actor.userId) {
      throw new Refusal("conflict", "This address has an account already. Send its owner an invitation link.");
    }
    const id = known?.id ?? newId();
    if (!known) await createUser(transaction.db, { id, email, name, createdById: actor.userId }, passwordHash);
    await addMember(transaction, id, role);
    return { id };
  });
}

/** A null role removes the member and their tokens. Anybody who stops being an owner loses their open invitations. */
export async function setRole(transaction: Transaction, userId: string, role: Role | null) {
  const { db, projectId } = transaction;
  const ownerCount = await db.member.count({ where: { projectId, role: "owner" } });
  await transaction.execute(members, memberStreamId(projectId, userId), { type: "change", role, ownerCount });
  if (!role) await removeTokens(transaction, { userId });
  if (!role || !roleAllows(role, "administer")) await removeInvitations(transaction, { userId });
}

export async function changeMember(
  context: Context,
  { projectId, userId, role }: { projectId: string; userId: string; role: Role | null },
) {
  const action = role === null && userId === context.actor.userId ? "manageOwnAccess" : "administer";
  await write(context, action, projectId, (transaction) => setRole(transaction, userId, role));
}
