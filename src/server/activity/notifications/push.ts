import type { Occasion } from "@/lib/activity/notifications/occasion";
import type { PushMessage } from "@/lib/activity/notifications/push-message";
import { wordsFor, wordsForSettled } from "@/lib/activity/notifications/words";
import { awaitsApplying, currentVersion } from "@/lib/reviews/review";
import { waitsFor } from "@/lib/reviews/standing";
import type { Db } from "@/server/platform/db/client";
import { type Effect, jobOf } from "@/server/platform/effects/effect";
import { typedRow } from "@/server/platform/events/area";
import { comments } from "@/server/reviews/areas";
import { findReview, type ReviewRow } from "@/server/reviews/find";
import { defer, quietEndOf } from "./defer";
import { type Device, devicesIn } from "./devices";
import { sendOrRetry } from "./send";
import { subjectOf } from "./subject";

interface Push {
  deviceId: string;
  reviewId: string;
  /** Null to replace what the device shows, now that the review no longer waits for its person. */
  occasion: Occasion | null;
}

const tagOf = ({ reviewId, occasion }: Push) => (occasion?.topic === "mention" ? `${reviewId}/mention` : reviewId);

async function isThreadOpen(db: Db, commentId: string): Promise<boolean> {
  const { replyTo, resolvedById } = typedRow(
    comments,
    await db.comment.findUniqueOrThrow({ where: { id: commentId } }),
  ).snapshot;
  return replyTo ? isThreadOpen(db, replyTo) : resolvedById === null;
}

/** Checked just before sending, since a push may have been deferred or retried for hours. */
function isStillTrue(db: Db, { occasion }: Push, { snapshot }: ReviewRow, { person, isShowing }: Device) {
  if (occasion?.topic === "mention") return isThreadOpen(db, occasion.commentId);
  if (occasion?.topic === "decided") return awaitsApplying(snapshot);
  return occasion ? waitsFor(snapshot, person) : isShowing && !waitsFor(snapshot, person);
}

async function messageOf(db: Db, push: Push, row: ReviewRow, { settings }: Device): Promise<PushMessage> {
  const { reviewId, occasion } = push;
  const version = currentVersion(row.snapshot);
  const subject = await subjectOf(db, row, version, settings);
  const place = { path: `/reviews/${reviewId}`, tag: tagOf(push) };
  if (!occasion) return { ...wordsForSettled(subject), ...place, settled: true };
  if (occasion.topic === "mention" || occasion.topic === "decided") return { ...wordsFor(occasion, subject), ...place };
  return {
    ...wordsFor({ ...occasion, ...("digest" in occasion && { digest: version.digest }) }, subject),
    ...place,
    waitingId: reviewId,
  };
}

export const pushEffect: Effect<Push> = {
  name: "notification.push",
  async run(app, push) {
    const { db } = app;
    const { deviceId, reviewId } = push;
    const row = await findReview(db, reviewId);
    const [device] = await devicesIn(db, row.projectId, { reviewId, id: deviceId });
    if (!device || !(await isStillTrue(db, push, row, device))) return;
    const until = quietEndOf(device.settings);
    if (until) {
      // All of a night's pushes about one review become one notification.
      const subject = `${deviceId}/${tagOf(push)}/${push.occasion ? "news" : "settled"}`;
      return defer(app, jobOf(pushEffect, push), { userId: device.person.id, subject, until });
    }

    const message = await messageOf(db, push, row, device);
    if (!(await sendOrRetry(app, device, message))) return;
    if (message.settled) await db.shownNotification.deleteMany({ where: { subscriptionId: deviceId, reviewId } });
    if (!message.waitingId) return;
    await db.$executeRaw`
      INSERT INTO "ShownNotification" ("subscriptionId", "reviewId")
      SELECT id, ${reviewId} FROM "PushSubscription" WHERE id = ${deviceId} ON CONFLICT DO NOTHING`;
    // A decision made while this push was being sent found no notification to replace.
    if (!waitsFor((await findReview(db, reviewId)).snapshot, device.person))
      await app.effects.add(app, [jobOf(pushEffect, { ...push, occasion: null })]);
  },
};
