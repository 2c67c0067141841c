import { createECDH } from "node:crypto";
import type { PushMessage } from "@/lib/activity/notifications/push-message";
import { digestOfText } from "@/lib/platform/digest";
import type { App } from "@/server/platform/context";
import { log } from "@/server/platform/log";
import { keyFor, unseal } from "@/server/platform/seal";
import { post, type Result } from "../post";

/** How long a push service keeps a message for a device that is off. */
const KEEP_SECONDS = 86_400;

/** Derived, so that servers which share a secret share the keys, with nothing to store or back up. */
export function vapidOf({ secret, url }: App) {
  const privateKey = keyFor(secret, "vapid");
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(privateKey);
  return {
    // Push services take only an https: or a mailto: contact.
    subject: url.startsWith("https:") ? url : "mailto:countersign@example.com",
    publicKey: curve.getPublicKey("base64url"),
    privateKey: privateKey.toString("base64url"),
  };
}

async function encryptAndPost(app: App, subscription: string, message: PushMessage) {
  // Loaded on first use, which keeps it out of the server's start.
  const { generateRequestDetails } = await import("web-push");
  const request = generateRequestDetails(JSON.parse(subscription), JSON.stringify(message), {
    vapidDetails: vapidOf(app),
    TTL: KEEP_SECONDS,
    urgency: message.settled ? "normal" : "high",
    // A device that comes back online gets only the latest message for each tag.
    topic: digestOfText(message.tag).slice(0, 32),
  });
  return post(app.settings, request.endpoint, request);
}

/** A subscription that has ended is forgotten. Its browser makes a new one when the app is next opened. */
export async function sendPush(
  app: App,
  { id, sealed }: { id: string; sealed: string },
  message: PushMessage,
): Promise<Result> {
  const subscription = await unseal(app.secret, sealed);
  // The subscription is kept, since the operator may still restore the old secret.
  if (subscription === null) return { status: null, failure: "The server's secret has changed.", isRetryable: false };
  const result = await encryptAndPost(app, subscription, message);
  if (result.status !== 404 && result.status !== 410) return result;
  await app.db.pushSubscription.deleteMany({ where: { id } });
  return { status: null, failure: "This device's subscription has ended.", isRetryable: false };
}

/** For an effect, which is run again if it throws. Returns whether the message arrived. */
export async function sendOrRetry(...sending: Parameters<typeof sendPush>): Promise<boolean> {
  const { failure, isRetryable } = await sendPush(...sending);
  if (failure && isRetryable) throw new Error(failure);
  if (failure) log.warn({ cause: failure }, "A push message was not delivered.");
  return !failure;
}
