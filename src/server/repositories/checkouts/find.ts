import { type Action, authorize, notFound } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";

export async function findCheckout({ app: { db }, actor }: Context, action: Action, id: string) {
  const checkout = await db.checkout.findUnique({ where: { id } });
  if (!checkout) throw notFound();
  await authorize(db, actor, action, checkout.projectId);
  return checkout;
}

export async function findWorktree({ app: { db }, actor }: Context, action: Action, id: string) {
  const worktree = await db.worktree.findUnique({ where: { id }, omit: { summary: true } });
  if (!worktree) throw notFound();
  await authorize(db, actor, action, worktree.projectId);
  return worktree;
}
