import { LRUCache } from "lru-cache";
import { inPathOrder, type StoredScan, withDelta } from "@/lib/harness/delta";
import type { ScanDelta } from "@/lib/harness/scan-upload";
import { notFound } from "@/server/identity/auth/permissions";
import type { Db } from "@/server/platform/db/client";
import { onErasure } from "@/server/platform/events/erased";

export interface Stamp {
  id: string;
  revision: number;
  scannedAt: Date | null;
}

// A worktree that is removed and added again restarts its revision count, so the time is part of the key.
const keyOf = ({ id, revision, scannedAt }: Stamp) => `${id} ${revision} ${scannedAt?.getTime()}`;
const scans = new LRUCache<string, StoredScan>({ maxSize: 20_000, sizeCalculation: ({ files }) => files.length + 1 });
onErasure(() => scans.clear());

export function advanceCachedScan(before: Stamp, delta: ScanDelta, scannedAt: Date) {
  const scan = scans.get(keyOf(before));
  const revision = before.revision + 1;
  scans.delete(keyOf(before));
  if (scan) scans.set(keyOf({ id: before.id, revision, scannedAt }), withDelta(scan, revision, delta));
}

/** The whole scan, with its personal files. What a caller may see comes from `openScan`. */
export async function readScan(db: Db, stamp: Stamp): Promise<StoredScan> {
  const cached = scans.get(keyOf(stamp));
  if (cached) return cached;
  // One statement, so that the files belong to the revision.
  const [row] = await db.$queryRaw<(Stamp & { summary: string | null; files: string | null })[]>`
    SELECT id, revision, "scannedAt", summary,
           (SELECT string_agg(report, ',') FROM "HarnessFile" WHERE "worktreeId" = w.id) AS files
    FROM "Worktree" w WHERE id = ${stamp.id}`;
  if (!row) throw notFound();
  const scan = {
    revision: row.revision,
    summary: JSON.parse(`${row.summary}`),
    files: JSON.parse(`[${row.files ?? ""}]`).sort(inPathOrder),
  };
  scans.set(keyOf(row), scan);
  return scan;
}
