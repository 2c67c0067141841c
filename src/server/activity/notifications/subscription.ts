// The calling browser's own push subscription.
import { ECDH } from "node:crypto";
import { z } from "zod";
import { digestOfText } from "@/lib/platform/digest";
import { Refusal } from "@/lib/platform/refusal";
import { testDeliveries } from "@/server/identity/auth/throttle";
import type { MemberActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { seal } from "@/server/platform/seal";
import { addressField, requireHttps } from "../post";
import { sendPush, vapidOf } from "./send";

function isPublicKey(key: string) {
  try {
    return ECDH.convertKey(key, "prime256v1", "base64url", "base64url") === key;
  } catch {
    return false;
  }
}

const NOT_A_KEY = "These are not a push subscription's keys.";

export const subscriptionInput = z.object({
  endpoint: addressField,
  keys: z.object({
    p256dh: z.string().max(128).refine(isPublicKey, NOT_A_KEY),
    auth: z.string().regex(/^[\w-]{22}$/, NOT_A_KEY),
  }),
});

/** `endpointDigest` lets the browser see whether the server still has the subscription that it has. */
export async function readSubscription({ app, actor: { sessionId } }: Context<MemberActor>) {
  const subscription = await app.db.pushSubscription.findUnique({ where: { sessionId }, select: { id: true } });
  return { publicKey: vapidOf(app).publicKey, endpointDigest: subscription?.id ?? null };
}

export async function subscribe(
  { app, actor: { sessionId } }: Context<MemberActor>,
  subscription: z.infer<typeof subscriptionInput>,
) {
  requireHttps(app.settings, new URL(subscription.endpoint));
  const id = digestOfText(subscription.endpoint);
  const sealed = await seal(app.secret, JSON.stringify(subscription));
  await app.db.$transaction([
    // One browser has one subscription, whoever was signed in there before.
    app.db.pushSubscription.deleteMany({ where: { OR: [{ id }, { sessionId }] } }),
    app.db.pushSubscription.createMany({ data: { id, sessionId, sealed }, skipDuplicates: true }),
  ]);
}

export async function unsubscribe({ app: { db }, actor: { sessionId } }: Context<MemberActor>) {
  await db.pushSubscription.deleteMany({ where: { sessionId } });
}

/** A notification that has been closed needs no replacement. */
export async function recordClosed({ app: { db }, actor: { sessionId } }: Context<MemberActor>, reviewIds: string[]) {
  await db.shownNotification.deleteMany({ where: { subscription: { sessionId }, reviewId: { in: reviewIds } } });
}

export async function sendTestPush({ app, actor: { sessionId, userId } }: Context<MemberActor>) {
  await testDeliveries.spend(userId);
  const subscription = await app.db.pushSubscription.findUnique({ where: { sessionId } });
  if (!subscription) throw new Refusal("conflict", "Notifications are off on this device. Turn them on first.");
  const { failure } = await sendPush(app, subscription, {
    headline: "Notifications work",
    detail: "This device will tell you when a review waits for you.",
    path: "/",
    tag: "test",
  });
  if (failure) throw new Refusal("conflict", `The push service did not take the test. ${failure}`);
}
