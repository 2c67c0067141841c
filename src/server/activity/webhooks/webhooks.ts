import { randomBytes } from "node:crypto";
import { z } from "zod";
import {
  type Delivery,
  WEBHOOK_FORMATS,
  WEBHOOK_TOPICS,
  type WebhookFormat,
  type WebhookTopic,
} from "@/lib/activity/notifications/webhook";
import { idField, nameField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { authorize, notFound } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import { recordAccess } from "@/server/identity/projects/record-access";
import type { App, Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { seal } from "@/server/platform/seal";
import { addressField, requireHttps } from "../post";

const MAX_WEBHOOKS = 20;

const fields = z.object({
  name: nameField,
  url: addressField,
  format: z.literal(Object.keys(WEBHOOK_FORMATS) as WebhookFormat[]),
  topics: z
    .array(z.literal(Object.keys(WEBHOOK_TOPICS) as WebhookTopic[]))
    .refine((topics) => topics.length > 0, "Choose at least one thing to send.")
    .transform((topics) => [...new Set(topics)]),
  showTitles: z.boolean(),
  personal: z.boolean(),
});

export const newWebhookInput = fields
  .partial({ topics: true, showTitles: true, personal: true })
  .extend({ projectId: idField });
/** What is left out stays as it is. */
export const webhookChanges = fields.partial().extend({ id: idField });

/** Whoever has the address can post to it, so only its host is ever shown again. */
async function sealAddress({ settings, secret }: App, address: string) {
  const url = new URL(address);
  requireHttps(settings, url);
  return { host: url.host, sealedUrl: await seal(secret, url.href) };
}

const newSigningSecret = () => `whsec_${randomBytes(32).toString("base64")}`;

function record(
  transaction: Transaction,
  type: "webhook.created" | "webhook.changed" | "webhook.rotated" | "webhook.removed",
  { id, name }: { id: string; name: string },
) {
  return recordAccess(transaction, { type, webhookId: id, nameRef: transaction.put(name) });
}

/** Checks no permission. */
export async function findWebhook(db: Db, id: string) {
  const webhook = await db.webhook.findUnique({ where: { id } });
  if (!webhook) throw notFound();
  return webhook;
}

export function createWebhook(context: Context, { url, ...chosen }: z.infer<typeof newWebhookInput>) {
  const { app } = context;
  const { projectId, topics = Object.keys(WEBHOOK_TOPICS), showTitles = false, personal = false } = chosen;
  return write(context, "administer", projectId, async (transaction) => {
    if ((await transaction.db.webhook.count({ where: { projectId } })) >= MAX_WEBHOOKS)
      throw new Refusal("conflict", `A project can have ${MAX_WEBHOOKS} webhooks. Remove one first.`);
    const secret = newSigningSecret();
    const sealed = { ...(await sealAddress(app, url)), sealedSecret: await seal(app.secret, secret) };
    const data = { ...chosen, topics, showTitles, personal, ...sealed, id: newId(), createdAt: new Date() };
    await record(transaction, "webhook.created", await transaction.db.webhook.create({ data }));
    return { id: data.id, secret };
  });
}

export async function changeWebhook(context: Context, { id, url, ...changes }: z.infer<typeof webhookChanges>) {
  const { projectId } = await findWebhook(context.app.db, id);
  await write(context, "administer", projectId, async (transaction) => {
    await findWebhook(transaction.db, id);
    const data = { ...changes, ...(url && (await sealAddress(context.app, url))) };
    await record(transaction, "webhook.changed", await transaction.db.webhook.update({ where: { id }, data }));
  });
}

export async function rotateWebhookSecret(context: Context, { id }: { id: string }) {
  const { projectId } = await findWebhook(context.app.db, id);
  return write(context, "administer", projectId, async (transaction) => {
    const { sealedSecret: sealedFormer } = await findWebhook(transaction.db, id);
    const secret = newSigningSecret();
    const data = { sealedSecret: await seal(context.app.secret, secret), sealedFormer, rotatedAt: new Date() };
    await record(transaction, "webhook.rotated", await transaction.db.webhook.update({ where: { id }, data }));
    return { secret };
  });
}

export async function removeWebhook(context: Context, { id }: { id: string }) {
  const webhook = await findWebhook(context.app.db, id);
  await write(context, "administer", webhook.projectId, async (transaction) => {
    const { count } = await transaction.db.webhook.deleteMany({ where: { id } });
    if (count > 0) await record(transaction, "webhook.removed", webhook);
  });
}

export async function listWebhooks({ app: { db }, actor }: Context, { projectId }: { projectId: string }) {
  await authorize(db, actor, "administer", projectId);
  const webhooks = await db.webhook.findMany({ where: { projectId }, orderBy: { createdAt: "asc" } });
  return webhooks.map(({ id, name, host, showTitles, personal, format, topics, lastDelivery }) => ({
    id,
    name,
    host,
    showTitles,
    personal,
    format: format as WebhookFormat,
    topics: topics as WebhookTopic[],
    lastDelivery: lastDelivery as Delivery | null,
  }));
}
