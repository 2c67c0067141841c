import { Refusal } from "@/lib/platform/refusal";
import type { Context } from "@/server/platform/context";
import { browsersOf } from "@/server/platform/realtime/io";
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
  browsersOf(app.io, projectId).emit("checkouts", projectId);
}
