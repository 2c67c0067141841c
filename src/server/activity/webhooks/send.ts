import { Webhook as Signer } from "standardwebhooks";
import type { Delivery, WebhookFormat } from "@/lib/activity/notifications/webhook";
import { FORMATTERS, type WebhookEvent } from "@/lib/activity/notifications/webhook-formats";
import type { App } from "@/server/platform/context";
import type { Webhook } from "@/server/platform/db/generated/client";
import { announceStale } from "@/server/platform/realtime/io";
import { unseal } from "@/server/platform/seal";
import { post, type Result } from "../post";

const ROTATION_GRACE_MS = 24 * 3_600_000;

const formerSecretOf = ({ secret }: App, { sealedFormer, rotatedAt }: Webhook) =>
  sealedFormer && rotatedAt && Date.now() - rotatedAt.getTime() < ROTATION_GRACE_MS
    ? unseal(secret, sealedFormer)
    : null;

async function signAndPost(app: App, webhook: Webhook, event: WebhookEvent, id: string): Promise<Result> {
  const url = await unseal(app.secret, webhook.sealedUrl);
  const secret = await unseal(app.secret, webhook.sealedSecret);
  if (!url || !secret) {
    const failure = "The server's secret has changed. Remove this webhook and add it again.";
    return { status: null, failure, isRetryable: false };
  }
  const { headers, body } = FORMATTERS[webhook.format as WebhookFormat](event);
  const secrets = [secret, await formerSecretOf(app, webhook)];
  const now = new Date();
  const signature = {
    "webhook-id": id,
    "webhook-timestamp": Math.floor(now.getTime() / 1_000),
    "webhook-signature": secrets.flatMap((each) => (each ? new Signer(each).sign(id, now, body) : [])).join(" "),
  };
  return post(app.settings, url, { headers: { ...headers, ...signature }, body });
}

/** Makes one attempt, and records its result on the webhook. Every retry of a message has the same `id`. */
export async function sendWebhook(
  app: App,
  webhook: Webhook,
  event: WebhookEvent,
  { id, attempts }: { id: string; attempts: number },
) {
  const { isRetryable, ...result } = await signAndPost(app, webhook, event, `msg_${id}`);
  const delivery: Delivery = { ...result, at: new Date().toISOString(), attempt: attempts };
  await app.db.webhook.updateMany({ where: { id: webhook.id }, data: { lastDelivery: delivery } });
  announceStale(app.io, "webhooks", { projectId: webhook.projectId });
  return { delivery, isRetryable };
}
