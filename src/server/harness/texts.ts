import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";

/** A project's scans change one at a time, so that a text is not dropped while another worktree starts to use it. */
export const changeScans = <Result>({ db }: Pick<App, "db">, projectId: string, change: (db: Db) => Promise<Result>) =>
  db.$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`scans:${projectId}`}))`;
    return change(transaction);
  });

export async function missingTexts(db: Db, projectId: string, digests: string[]): Promise<string[]> {
  if (digests.length === 0) return [];
  const stored = await db.harnessText.findMany({
    where: { projectId, digest: { in: digests } },
    select: { digest: true },
  });
  const known = new Set(stored.map(({ digest }) => digest));
  return digests.filter((digest) => !known.has(digest));
}

/** Deletes the unused texts among `candidates`, or among all of the project's. */
export const dropUnusedTexts = (db: Db, projectId: string, candidates: string[] | null = null) => db.$executeRaw`
  DELETE FROM "HarnessText" t
  WHERE t."projectId" = ${projectId} AND (${candidates}::text[] IS NULL OR t.digest = ANY(${candidates}::text[]))
    AND NOT EXISTS (SELECT FROM "HarnessFile" f JOIN "Worktree" w ON w.id = f."worktreeId"
                    WHERE f.digest = t.digest AND w."projectId" = t."projectId")
    AND NOT EXISTS (SELECT FROM "Worktree" w WHERE w."projectId" = t."projectId" AND t.digest = ANY(w."commitTexts"))`;

/** By digest. A text that has been replaced since is absent. */
export async function readTexts(db: Db, projectId: string, digests: string[]) {
  const rows = await db.harnessText.findMany({ where: { projectId, digest: { in: digests } } });
  return new Map(rows.map(({ digest, text }) => [digest, text]));
}
