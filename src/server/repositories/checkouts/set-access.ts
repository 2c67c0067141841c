import { Refusal } from "@/lib/platform/refusal";
import type { Context } from "@/server/platform/context";
import { announceStale } from "@/server/platform/realtime/io";
import { findCheckout } from "./find";

export async function setAccess(
  context: Context,
  { id, teammatesMayApply }: { id: string; teammatesMayApply: boolean },
) {
  const { app, actor } = context;
  const { projectId, userId } = await findCheckout(context, "connect", id);
  if (userId !== actor.userId)
    throw new Refusal("forbidden", "Only the member who paired a checkout says who may apply there.");
  await app.db.checkout.update({ where: { id }, data: { teammatesMayApply } });
  announceStale(app.io, "checkouts", { projectId });
}
