import type { NotificationSettings } from "@/lib/activity/notifications/settings";
import type { Context } from "@/server/platform/context";
import { rescheduleDeferred } from "./defer";
import { settingsOf } from "./devices";

/** What is left out stays as it is. */
export async function changeNotificationSettings({ app, actor }: Context, changes: Partial<NotificationSettings>) {
  await app.db.$executeRaw`
    INSERT INTO "NotificationSettings" AS stored ("userId", settings) VALUES (${actor.userId}, ${JSON.stringify(changes)}::jsonb)
    ON CONFLICT ("userId") DO UPDATE SET settings = stored.settings || excluded.settings`;
  if (changes.quietHours !== undefined) await rescheduleDeferred(app, actor.userId);
  return settingsOf(app.db, actor.userId);
}
