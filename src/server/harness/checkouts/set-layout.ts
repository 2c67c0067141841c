import { basename } from "pathe";
import type { z } from "zod";
import type { layoutSchema } from "@/lib/repositories/checkout";
import { requireOwnCheckout } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { announceStale } from "@/server/platform/realtime/io";
import { findCheckout } from "@/server/repositories/checkouts/find";
import { worktreeIdIn } from "@/server/repositories/checkouts/ids";
import { registerRepository } from "@/server/repositories/identify";
import { changeScans, dropUnusedTexts } from "../texts";

/** Records which repository a checkout is, and which worktrees it has. Returns their ids. */
export async function setLayout(
  context: Context<AgentActor>,
  { id, identity, repositoryKeys, worktrees }: z.infer<typeof layoutSchema>,
) {
  const checkout = await findCheckout(context, "scan", id);
  requireOwnCheckout(context.actor, checkout);
  const { projectId } = checkout;
  const rows = worktrees.map((worktree) => ({ ...worktree, id: worktreeIdIn(id, worktree.path) }));
  const folder = basename(checkout.path.replace(/\.(git|bare)$/, ""));
  const repositoryId =
    identity &&
    (await write(context, "scan", projectId, (transaction) => registerRepository(transaction, identity, folder)));
  await changeScans(context.app, projectId, async (db) => {
    const sameRepository = await db.checkout.findFirst({
      where: { projectId, id: { not: id }, repositoryKeys: { hasSome: repositoryKeys } },
    });
    await db.checkout.update({
      where: { id },
      data: { repositoryKeys, repositoryId: repositoryId ?? sameRepository?.repositoryId ?? id },
    });
    const gone = await db.worktree.deleteMany({ where: { checkoutId: id, id: { notIn: rows.map((row) => row.id) } } });
    if (gone.count > 0) await dropUnusedTexts(db, projectId);
    for (const row of rows) {
      await db.worktree.upsert({
        where: { id: row.id },
        create: { ...row, projectId, checkoutId: id },
        update: row,
        select: { id: true },
      });
    }
  });
  announceStale(context.app.io, "checkouts", { projectId });
  return rows;
}
