import { Refusal } from "@/lib/platform/refusal";
import { authorize } from "@/server/identity/auth/permissions";
import type { App, Context } from "@/server/platform/context";
import { announceStale } from "@/server/platform/realtime/io";
import { findCheckout } from "@/server/repositories/checkouts/find";
import { changeScans, dropUnusedTexts } from "../texts";
import { onlineAmong } from "./list";

export async function deleteCheckouts(app: App, projectId: string, ids: string[]) {
  await changeScans(app, projectId, async (db) => {
    await db.checkout.deleteMany({ where: { id: { in: ids } } });
    await dropUnusedTexts(db, projectId);
  });
  announceStale(app.io, "checkouts", { projectId });
}

/** Deletes all that was stored about a checkout. It comes back if its connector does. */
export async function forgetCheckout(context: Context, { id }: { id: string }) {
  const { app, actor } = context;
  const { projectId, userId } = await findCheckout(context, "manageOwnAccess", id);
  if (userId !== actor.userId) await authorize(app.db, actor, "administer", projectId);
  if ((await onlineAmong(app, [id])).length > 0) {
    throw new Refusal("conflict", "This checkout is online. Run `countersign disconnect` in it first.");
  }
  await deleteCheckouts(app, projectId, [id]);
}
