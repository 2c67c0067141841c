import { authorize } from "@/server/identity/auth/permissions";
import { testDeliveries } from "@/server/identity/auth/throttle";
import { projectNameOf } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import { newId } from "@/server/platform/ids";
import { sendWebhook } from "./send";
import { findWebhook } from "./webhooks";

/** Sent at once and only once, so that its result can be shown. */
export async function sendTestWebhook({ app, actor }: Context, { id }: { id: string }) {
  const webhook = await findWebhook(app.db, id);
  await authorize(app.db, actor, "administer", webhook.projectId);
  await testDeliveries.spend(actor.userId);
  const project = { id: webhook.projectId, name: await projectNameOf(app.db, webhook.projectId) };
  const event = {
    type: "webhook.test",
    timestamp: new Date().toISOString(),
    headline: "This webhook works",
    detail: `${project.name} · a test from Countersign`,
    url: `${app.url}/projects/${project.id}`,
    data: { project },
  };
  return (await sendWebhook(app, webhook, event, { id: newId(), attempts: 1 })).delivery;
}
