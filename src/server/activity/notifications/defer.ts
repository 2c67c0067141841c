// Jobs that quiet hours defer stay in the effect queue, under an id that starts with the user's.
import { quietUntil } from "@/lib/activity/notifications/quiet-hours";
import type { NotificationSettings } from "@/lib/activity/notifications/settings";
import type { App } from "@/server/platform/context";
import type { Job } from "@/server/platform/effects/effect";
import { settingsOf } from "./devices";

export const quietEndOf = ({ quietHours }: NotificationSettings) => quietHours && quietUntil(quietHours, Date.now());

const idPrefixFor = (userId: string) => `held/${userId}/`;

/** Requeues deferred jobs when quiet hours change. Each gets a new id, freeing the old id for another deferral. */
export async function rescheduleDeferred(app: App, userId: string) {
  const released = await app.db.$queryRaw<{ runAt: Date }[]>`
    UPDATE "Effect" SET id = gen_random_uuid(), "runAt" = ${new Date()}
    WHERE starts_with(id, ${idPrefixFor(userId)}) RETURNING "runAt"`;
  app.effects.wakeFor(released);
}

/** Of several jobs on one subject, only the first is kept. */
export async function defer(
  app: App,
  job: Job,
  { userId, subject, until }: { userId: string; subject: string; until: number },
) {
  await app.effects.add(app, [{ ...job, id: `${idPrefixFor(userId)}${subject}/${until}`, runAt: new Date(until) }]);
  // The hours may have been changed since they were read.
  if (quietEndOf(await settingsOf(app.db, userId)) !== until) await rescheduleDeferred(app, userId);
}
