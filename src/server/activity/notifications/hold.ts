// What quiet hours hold back stays in the effect queue, under an id that says whose it is.
import { quietUntil } from "@/lib/activity/notifications/quiet-hours";
import type { NotificationSettings } from "@/lib/activity/notifications/settings";
import type { App } from "@/server/platform/context";
import type { Job } from "@/server/platform/effects/effect";
import { settingsOf } from "./devices";

export const quietEndOf = ({ quietHours }: NotificationSettings) => quietHours && quietUntil(quietHours, Date.now());

const heldFor = (userId: string) => `held/${userId}/`;

/** After a change of quiet hours. Each job gets a new id, so that it can be held again under its old one. */
export async function reconsiderHeld(app: App, userId: string) {
  const released = await app.db.$queryRaw<{ runAt: Date }[]>`
    UPDATE "Effect" SET id = gen_random_uuid(), "runAt" = ${new Date()}
    WHERE starts_with(id, ${heldFor(userId)}) RETURNING "runAt"`;
  app.effects.wakeFor(released);
}

/** Of several jobs on one subject, only the first is kept. */
export async function hold(
  app: App,
  job: Job,
  { userId, subject, until }: { userId: string; subject: string; until: number },
) {
  await app.effects.add(app, [{ ...job, id: `${heldFor(userId)}${subject}/${until}`, runAt: new Date(until) }]);
  // The hours may have been changed since they were read.
  if (quietEndOf(await settingsOf(app.db, userId)) !== until) await reconsiderHeld(app, userId);
}
