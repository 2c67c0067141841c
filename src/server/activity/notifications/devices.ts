import { type NotificationSettings, withDefaults } from "@/lib/activity/notifications/settings";
import type { Person } from "@/lib/identity/projects/roles";
import { holdOn, isLockedOut } from "@/server/identity/auth/holds";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";

/** A subscribed browser whose session is alive, and whose person is in the project. */
export interface Device {
  id: string;
  sealed: string;
  person: Person;
  settings: NotificationSettings;
  /** Whether the device is showing a notification that the review is waiting. */
  isShowing: boolean;
}

export const settingsOf = async (db: Db, userId: string) =>
  withDefaults((await db.notificationSettings.findUnique({ where: { userId } }))?.settings);

type DeviceRow = Omit<Device, "person" | "settings"> & { userId: string; role: Person["role"]; settings: unknown };

export async function devicesIn(
  db: Db,
  projectId: string,
  { reviewId, id, userId }: { reviewId?: string; id?: string; userId?: string },
): Promise<Device[]> {
  const rows = await db.$queryRaw<DeviceRow[]>`
    SELECT device.id, sealed, "userId", role, settings,
      EXISTS (SELECT FROM "ShownNotification" WHERE "subscriptionId" = device.id AND "reviewId" = ${reviewId ?? ""}) AS "isShowing"
    FROM "PushSubscription" device JOIN "Session" ON "Session".id = "sessionId"
      JOIN "Member" USING ("userId") LEFT JOIN "NotificationSettings" USING ("userId")
    WHERE "projectId" = ${projectId} AND role IS NOT NULL AND "expiresAt" > ${new Date()}
      ${id ? Prisma.sql`AND device.id = ${id}` : Prisma.empty}
      ${userId ? Prisma.sql`AND "userId" = ${userId}` : Prisma.empty}`;
  const hold = await holdOn(db, projectId);
  return rows
    .filter((row) => !isLockedOut(hold, row))
    .map(({ userId, role, settings, ...device }) => ({
      ...device,
      person: { id: userId, role },
      settings: withDefaults(settings),
    }));
}
