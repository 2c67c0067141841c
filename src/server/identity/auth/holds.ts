// A restore brings back whatever was revoked after the backup. So it puts each project on hold until an owner confirms.
import { Refusal } from "@/lib/platform/refusal";
import type { Db } from "@/server/platform/db/client";
import type { AccessHold } from "@/server/platform/db/generated/client";

/** Holds are created only while no server runs, so a project that is not in this set needs no query. */
const maybeHeld = new Set<string>();

export async function loadHolds(db: Db) {
  for (const { projectId } of await db.accessHold.findMany()) maybeHeld.add(projectId);
}

export async function holdOn(db: Db, projectId: string): Promise<AccessHold | null> {
  if (!maybeHeld.has(projectId)) return null;
  // Another server may have ended it.
  const hold = await db.accessHold.findUnique({ where: { projectId } });
  if (!hold) maybeHeld.delete(projectId);
  return hold;
}

export const isLockedOut = (hold: AccessHold | null, { userId, role }: { userId: string; role: string | null }) =>
  hold !== null && (role !== "owner" || hold.formerOwnerIds.includes(userId));

/** This error code tells a connector to keep its token and its unsent data, and to retry. */
export const onHold = () =>
  new Refusal(
    "unavailable",
    "This project was restored from a backup, and is on hold until one of its owners has signed in and confirmed its members and tokens.",
  );
