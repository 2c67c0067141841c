import { hiddenIn } from "@/lib/harness/personal";
import { REFRESH_OPERATIONS } from "@/lib/harness/refresh/operations";
import { stampsOf } from "@/lib/harness/refresh/stamps";
import type { Summary } from "@/lib/harness/report";
import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { log } from "@/server/platform/log";
import { announceStale } from "@/server/platform/realtime/io";
import { operateOn } from "@/server/repositories/checkouts/operate";
import { readScan } from "../get";

export const announceRefresh = ({ io }: App, projectId: string) => announceStale(io, "refreshes", { projectId });

/** A worktree's harness as it was last scanned. Null before its first scan, and once it is gone. */
export async function presentHarnessOf(db: Db, worktreeId: string) {
  const worktree = await db.worktree.findUnique({ where: { id: worktreeId }, omit: { summary: true } });
  const scan = worktree && (await readScan(db, worktree));
  if (!worktree || !scan?.summary) return null;
  const { path, checkoutId, harnessRevision: revision } = worktree;
  return { path, checkoutId, revision, stamps: stampsOf(scan.files), isHidden: hiddenIn(scan) };
}

export const changesFingerprint = (stored: string | null, summary?: Summary) =>
  Boolean(summary) && summary?.fingerprint !== (JSON.parse(`${stored}`) as Summary | null)?.fingerprint;

interface Raised {
  projectId: string;
  path: string;
  /** The previous scan's summary. */
  summary: string | null;
  checkout: { id: string; path: string };
}

/** A first scan changes nothing for VCM's sessions, and neither does a worktree in which VCM runs none. */
export function announceRevision(app: App, { projectId, path, summary, checkout }: Raised, { vcm }: Summary) {
  announceRefresh(app, projectId);
  if (!summary || !vcm || (path !== checkout.path && !vcm.tasks.some(({ worktree }) => worktree === path))) return;
  operateOn(app, checkout.id, REFRESH_OPERATIONS["vcm.raiseRevision"], {}).catch((error) => {
    log.warn(error, "VCM's revision could not be raised.");
  });
}
