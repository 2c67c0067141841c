import { z } from "zod";
import { ERASED_MEMBER } from "@/lib/identity/projects/membership";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { removeEntriesBy } from "@/server/harness/engineer/chat";
import { members } from "@/server/identity/areas";
import { write } from "@/server/identity/auth/write";
import { announceDevices } from "@/server/identity/devices/sync-sockets";
import { setRole } from "@/server/identity/projects/members";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { eraseContent } from "@/server/platform/events/erase";
import { memberStreamId } from "@/server/platform/events/pseudonyms";
import type { Transaction } from "@/server/platform/events/transaction";
import { comments } from "@/server/reviews/areas";
import { eraseComment, WRITTEN_PARTS } from "@/server/reviews/erasure/comments";
import { eraseUnshared } from "@/server/reviews/erasure/unshared";
import { releaseRequestsBy } from "@/server/reviews/request";
import { applyPseudonym } from "./pseudonym";
import { tracesOf } from "./traces";

export const eraseMemberInput = z.object({
  projectId: idField,
  userId: idField,
  withComments: z.boolean().default(false),
});

/** One project's owner must not erase an account that another project still shows. */
async function isInOtherProject(db: Db, projectId: string, userId: string) {
  const [other] = await db.$queryRaw<unknown[]>`
    SELECT id FROM "Member" WHERE "userId" = ${userId} AND "projectId" <> ${projectId} AND snapshot->'erased' IS NULL LIMIT 1`;
  return other !== undefined;
}

/**
 * Deleting the user cascades to its dependent rows. A blank user with the same id replaces it, for events to refer to.
 */
async function eraseAccount(db: Db, userId: string) {
  const where = { userId };
  await db.user.delete({ where: { id: userId } });
  await db.user.create({ data: { id: userId, name: ERASED_MEMBER, email: `erased ${userId}` } });
  await db.notificationSettings.deleteMany({ where });
  await db.seenVersion.deleteMany({ where });
  await db.viewedChange.deleteMany({ where });
  await db.link.deleteMany({ where });
}

/** Their comments, and the requests behind their plans. */
async function eraseWordsOf(transaction: Transaction, userId: string) {
  const where = { projectId: transaction.projectId, snapshot: { path: ["authorId"], equals: userId } };
  const released = await releaseRequestsBy(transaction, userId);
  for (const row of await transaction.db.comment.findMany({ where, select: ROW_FIELDS }))
    released.push(...(await eraseComment(transaction, typedRow(comments, row).snapshot, WRITTEN_PARTS)));
  await eraseUnshared(transaction, released);
}

/**
 * Removes the member if necessary, and replaces their name in the project. The last project to do so erases the
 * account.
 */
export async function eraseMember(
  context: Context,
  { projectId, userId, withComments }: z.infer<typeof eraseMemberInput>,
) {
  const streamId = memberStreamId(projectId, userId);
  // A separate transaction, because the reactions to a removal must still find the member under their own id.
  await write(context, "erase", projectId, async (transaction) => {
    if (userId === context.actor.userId) throw new Refusal("conflict", "Only another owner can erase you.");
    if ((await transaction.load(members, streamId))?.role) await setRole(transaction, userId, null);
  });
  if (withComments) await removeEntriesBy(context.app, projectId, userId);
  const accountErased = await write(context, "erase", projectId, async (transaction) => {
    const { db } = transaction;
    const { role } = (await transaction.load(members, streamId)) ?? {};
    if (role) throw new Refusal("conflict", "This person has just joined again. Try once more.");
    // First, because the pseudonym covers only the events before the member's erasure.
    if (withComments) await eraseWordsOf(transaction, userId);
    await transaction.execute(members, streamId, { type: "erase" });
    await eraseContent(transaction, await tracesOf(transaction, userId));
    const [erased] = transaction.eventsOf(members);
    if (erased) await applyPseudonym(transaction, context.app.registry.areas, userId, erased.position);
    await db.checkout.deleteMany({ where: { projectId, userId } });
    await db.pairing.deleteMany({ where: { projectId, userId } });
    await db.conversation.deleteMany({ where: { projectId, userId } });
    await db.taskHold.deleteMany({ where: { projectId, userId } });
    await db.inboxItem.deleteMany({ where: { projectId, userId } });
    // They hold the person's name.
    await db.message.deleteMany({ where: { projectId, authorId: userId } });
    await db.taskHold.updateMany({ where: { projectId, byId: userId }, data: { byId: "" } });
    await db.inboxItem.updateMany({ where: { projectId, byId: userId }, data: { byId: null } });
    // Locks the user, so that if two projects erase them at once the second sees the first.
    await db.$executeRaw`SELECT FROM "User" WHERE id = ${userId} FOR UPDATE`;
    if (await isInOtherProject(db, projectId, userId)) return false;
    await eraseAccount(db, userId);
    return true;
  });
  if (accountErased) await announceDevices(context.app, userId);
  return { accountErased };
}
