import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { rooms } from "@/server/platform/realtime/io";
import { holdOn, isLockedOut } from "../auth/holds";
import { write } from "../auth/write";
import { projectNameOf } from "./present";
import { recordAccess } from "./record-access";

/** The person's projects that are on hold after a restore. */
export async function listHolds(db: Db, userId: string) {
  const holds = [];
  for (const { projectId, role } of await db.member.findMany({ where: { userId, role: { not: null } } })) {
    const hold = await holdOn(db, projectId);
    if (!hold) continue;
    const { backupAt, formerOwnerIds } = hold;
    const mayConfirm = !isLockedOut(hold, { userId, role });
    const name = await projectNameOf(db, projectId);
    holds.push({ projectId, name, backupAt, mayConfirm, formerOwnerIds: mayConfirm ? formerOwnerIds : [] });
  }
  return holds;
}

/** Ends the hold. Confirming twice changes nothing. */
export async function confirmAccess(context: Context, { projectId }: { projectId: string }) {
  const hasEnded = await write(context, "administer", projectId, async (transaction) => {
    const hold = await holdOn(transaction.db, projectId);
    if (!hold) return false;
    await transaction.db.accessHold.delete({ where: { projectId } });
    await recordAccess(transaction, { type: "project.access_confirmed", backupAt: hold.backupAt.toISOString() });
    return true;
  });
  if (hasEnded) context.app.io.to(rooms.project(projectId)).emit("account");
}
