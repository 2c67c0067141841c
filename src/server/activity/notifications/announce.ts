import { type Occasion, occasionOf } from "@/lib/activity/notifications/occasion";
import { isOutdated, recipientsOf } from "@/lib/activity/notifications/recipients";
import { REMINDER_MINUTES, remindersAround } from "@/lib/activity/notifications/reminders";
import { wants } from "@/lib/activity/notifications/settings";
import { currentVersion } from "@/lib/reviews/review";
import { waitsFor } from "@/lib/reviews/standing";
import { peopleOf } from "@/server/identity/projects/present";
import type { App } from "@/server/platform/context";
import { type Effect, type Job, jobOf } from "@/server/platform/effects/effect";
import { findReview, type ReviewRow } from "@/server/reviews/find";
import { webhookJobs } from "../webhooks/deliver";
import { devicesIn } from "./devices";
import { pushEffect } from "./push";

const MINUTE_MS = 60_000;

async function pushJobs({ db }: App, { projectId, snapshot: review }: ReviewRow, occasion: Occasion, cause: Job) {
  const devices = await devicesIn(db, projectId, { reviewId: review.id });
  if (devices.length === 0) return [];
  // All members count here: an assignee with no device is still the first in line.
  const members = (await peopleOf(db, projectId)).flatMap(({ id, role }) => (role ? [{ id, role }] : []));
  const recipients = new Set(recipientsOf(occasion, review, members));
  return devices.flatMap(({ id: deviceId, person, settings, isShowing }) => {
    const isNotified = recipients.has(person.id) && wants(settings, occasion);
    const isStale = isShowing && !waitsFor(review, person) && occasion.topic !== "mention";
    if (!isNotified && !isStale) return [];
    const push = { deviceId, reviewId: review.id, occasion: isNotified ? occasion : null };
    return [{ ...jobOf(pushEffect, push), id: `${cause.id}_${deviceId}` }];
  });
}

/** One job for each device and webhook, so that each is retried alone. Ids are derived from the cause's, so a repeat adds no duplicates. */
const notificationJobs = async (app: App, row: ReviewRow, occasion: Occasion, cause: Job) => [
  ...(await pushJobs(app, row, occasion, cause)),
  ...(await webhookJobs(app, row, occasion, cause)),
];

type Waiting = Occasion & { topic: "waiting" };

const reminderJob = (waiting: Waiting, minutes: number): Job => ({
  ...jobOf(remindEffect, waiting),
  id: `${waiting.digest.slice(0, 24)}_${minutes}`,
  runAt: new Date(Date.parse(waiting.at) + minutes * MINUTE_MS),
});

export const remindEffect: Effect<Waiting> = {
  name: "notification.remind",
  async run(app, waiting, job) {
    const row = await findReview(app.db, waiting.reviewId);
    if (row.snapshot.state !== "pending" || isOutdated(waiting, row.snapshot)) return;
    const { due, next } = remindersAround((Date.now() - Date.parse(currentVersion(row.snapshot).at)) / MINUTE_MS);
    const reminder = { ...waiting, topic: "reminder", byId: null, at: new Date().toISOString() } as const;
    await app.effects.add(app, [
      ...(due ? await notificationJobs(app, row, { ...reminder, minutes: due }, job) : []),
      ...(next ? [reminderJob(waiting, next)] : []),
    ]);
  },
};

/** The event's own transaction only queues this. The recipients are worked out afterwards. */
export const announceEffect: Effect<Occasion> = {
  name: "notification.announce",
  jobsFor(event) {
    const occasion = occasionOf(event);
    if (!occasion) return [];
    const reminders = occasion.topic === "waiting" ? [reminderJob(occasion, REMINDER_MINUTES[0])] : [];
    return [jobOf(announceEffect, occasion), ...reminders];
  },
  async run(app, occasion, job) {
    const jobs = await notificationJobs(app, await findReview(app.db, occasion.reviewId), occasion, job);
    if (jobs.length > 0) await app.effects.add(app, jobs);
  },
};
