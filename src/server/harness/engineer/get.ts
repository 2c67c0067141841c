import { ROLE_FILE, STOPPED } from "@/lib/harness/engineer/engineer";
import { sharedScan } from "@/lib/harness/personal";
import { authorize } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { readScan } from "../get";
import { readEntries } from "./chat";
import { findHost } from "./host";
import { launchOf } from "./settings";

export async function getEngineer({ app: { db }, actor }: Context, { projectId }: { projectId: string }) {
  await authorize(db, actor, "read", projectId);
  const host = await findHost(db, projectId);
  const { checkoutId = null, revision = 0, state = STOPPED } = host ?? {};
  return {
    checkoutId,
    revision,
    state,
    entries: await readEntries(db, projectId),
    launch: await launchOf(db, projectId),
  };
}

async function roleDigestIn(db: Db, worktreeId: string) {
  const worktree = await db.worktree.findUnique({ where: { id: worktreeId }, omit: { summary: true } });
  const files = worktree ? sharedScan(await readScan(db, worktree)).files : [];
  return files.find(({ path, aliases }) => [path, ...aliases].includes(ROLE_FILE))?.digest ?? null;
}

/** Each turn gets the current harness and a list of what changed, so only the Engineer's own prompt can be outdated. */
export async function isEngineerOutdated({ app: { db }, actor }: Context, { projectId }: { projectId: string }) {
  await authorize(db, actor, "read", projectId);
  const { loaded, status } = (await findHost(db, projectId))?.state ?? STOPPED;
  return status !== "stopped" && loaded !== null && loaded.roleDigest !== (await roleDigestIn(db, loaded.worktreeId));
}
