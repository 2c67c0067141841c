import { hash } from "node:crypto";
import { commitTextsOf, textsNamedBy } from "@/lib/harness/delta";
import type { ScanUpload } from "@/lib/harness/scan-upload";
import { Refusal } from "@/lib/platform/refusal";
import { authorize, notFound, requireOwnCheckout } from "@/server/identity/auth/permissions";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { announceStale } from "@/server/platform/realtime/io";
import { advanceCachedScan } from "./get";
import { announceRevision, changesFingerprint } from "./refresh/revision";
import { changeScans, dropUnusedTexts, missingTexts } from "./texts";

const MAX_FILES_STORED = 21_000;

const staleScan = () => new Refusal("conflict", "The stored scan is not the one that this change was made against.");

async function storeTexts(db: Db, projectId: string, upload: ScanUpload) {
  const named = textsNamedBy(upload);
  const sent = upload.texts
    .map((text) => ({ projectId, text, digest: hash("sha256", text) }))
    .filter(({ digest }) => named.delete(digest));
  if ((await missingTexts(db, projectId, [...named])).length > 0) throw staleScan();
  if (sent.length > 0) await db.harnessText.createMany({ data: sent, skipDuplicates: true });
}

/** Returns the digests that the replaced rows referred to. */
async function storeFiles(db: Db, { worktreeId, files, removed }: ScanUpload): Promise<string[]> {
  const paths = [...removed, ...files.map(({ path }) => path)];
  if (paths.length === 0) return [];
  const replaced = await db.$queryRaw<{ digest: string | null }[]>`
    DELETE FROM "HarnessFile" WHERE "worktreeId" = ${worktreeId} AND path = ANY(${paths}) RETURNING digest`;
  const data = files.map((file) => ({
    worktreeId,
    path: file.path,
    digest: file.digest,
    report: JSON.stringify(file),
  }));
  const { count } = await db.harnessFile.createMany({ data, skipDuplicates: true });
  if (count > replaced.length && (await db.harnessFile.count({ where: { worktreeId } })) > MAX_FILES_STORED) {
    throw new Refusal("too_large", "This harness is over the limit of 20,000 files.");
  }
  return replaced.flatMap(({ digest }) => digest ?? []);
}

export async function storeScan({ app, actor }: Context<AgentActor>, upload: ScanUpload) {
  const { projectId } = actor;
  const { worktreeId, from, files, removed, summary, failure = null } = upload;
  await authorize(app.db, actor, "scan", projectId);
  const revision = from + 1;
  const scannedAt = new Date();
  const before = await changeScans(app, projectId, async (db) => {
    const stored = await db.worktree.findUnique({ where: { id: worktreeId, projectId }, include: { checkout: true } });
    if (!stored) throw notFound();
    requireOwnCheckout(actor, stored.checkout);
    if (stored.revision !== from) throw staleScan();
    await storeTexts(db, projectId, upload);
    const replaced = await storeFiles(db, upload);
    const summed = summary && { summary: JSON.stringify(summary), commitTexts: commitTextsOf(summary) };
    const harnessRevision = stored.harnessRevision + Number(changesFingerprint(stored.summary, summary));
    const data = { revision, harnessRevision, failure, ...(!failure && { scannedAt }), ...summed };
    await db.worktree.update({ where: { id: worktreeId }, data, select: { id: true } });
    await dropUnusedTexts(db, projectId, [...replaced, ...(summary ? stored.commitTexts : [])]);
    return stored;
  });

  advanceCachedScan(before, { files, removed, summary }, scannedAt);
  announceStale(app.io, "scans", { projectId, worktreeId });
  if (summary && changesFingerprint(before.summary, summary)) announceRevision(app, before, summary);
  return { revision };
}

export async function listMissingTexts(
  { app: { db }, actor }: Context<AgentActor>,
  { digests }: { digests: string[] },
) {
  await authorize(db, actor, "scan", actor.projectId);
  return missingTexts(db, actor.projectId, digests);
}
