import { type StoredScan, textsNamedBy } from "@/lib/harness/delta";
import { sharedScan } from "@/lib/harness/personal";
import { memoizeWeak } from "@/lib/platform/memoize";
import type { Actor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { findWorktree } from "@/server/repositories/checkouts/find";
import { readScan, type Stamp } from "./get";

/** Personal files are left out for all but the checkout's member. Checks no role. */
async function scanFor(db: Db, actor: Actor, worktree: Stamp & { userId: string }): Promise<StoredScan> {
  const scan = await readScan(db, worktree);
  return actor.userId === worktree.userId ? scan : sharedScan(scan);
}

/** A worktree, and what the caller may read of its last scan. */
export async function openScan(context: Context, worktreeId: string) {
  const { db } = context.app;
  const worktree = await findWorktree(context, "read", worktreeId);
  const { userId } = await db.checkout.findUniqueOrThrow({
    where: { id: worktree.checkoutId },
    select: { userId: true },
  });
  return { projectId: worktree.projectId, scan: await scanFor(db, context.actor, { ...worktree, userId }) };
}

export const getScan = async (context: Context, { worktreeId }: { worktreeId: string }) =>
  (await openScan(context, worktreeId)).scan;

const textsIn = memoizeWeak((scan: StoredScan) => textsNamedBy(scan));

/** A project stores each text once, so it can be read if any file that the caller may read has it. Checks no role. */
export async function mayReadText(db: Db, actor: Actor, projectId: string, digest: string) {
  const worktrees = await db.$queryRaw<(Stamp & { userId: string })[]>`
    SELECT w.id, w.revision, w."scannedAt", c."userId" FROM "Worktree" w JOIN "Checkout" c ON c.id = w."checkoutId"
    WHERE w."projectId" = ${projectId}
      AND (${digest} = ANY(w."commitTexts") OR w.id IN (SELECT "worktreeId" FROM "HarnessFile" WHERE digest = ${digest}))`;
  for (const worktree of worktrees) if (textsIn(await scanFor(db, actor, worktree)).has(digest)) return true;
  return false;
}
