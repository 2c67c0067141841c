import { Readable } from "node:stream";
import { contentRefsOf, type StoredEvent } from "@/lib/platform/events/chain";
import type { Database, Db } from "../db/client";
import type { Area } from "./area";
import { FIRST_HASH } from "./hash";
import { projectionsOf } from "./projections";
import { countRows, differingRows } from "./read-tables";
import type { Registry } from "./registry";
import { BrokenLog, type ReplayedBatch, replayArea } from "./replay";
import { lockHead } from "./transaction";

const MAX_PROBLEMS = 100;

interface Verification {
  ok: boolean;
  projects: number;
  events: number;
  rebuilt: boolean;
  problems: string[];
}

interface Findings {
  events: number;
  inLog: string[];
  /** These mean nothing if the log is damaged. */
  inTables: string[];
}

async function missingContent(db: Db, projectId: string, events: StoredEvent[]) {
  const refs = [...new Set(events.flatMap(({ data }) => contentRefsOf(data)))];
  const missing = await db.$queryRaw<{ ref: string }[]>`
    WITH wanted AS MATERIALIZED (SELECT string_to_array(${refs.join()}, ',') AS refs)
    SELECT unnest(refs) AS ref FROM wanted
    EXCEPT SELECT digest FROM "Content" WHERE "projectId" = ${projectId} AND digest = ANY((SELECT refs FROM wanted)::text[])
    LIMIT ${MAX_PROBLEMS}`;
  return missing.map(({ ref }) => `content ${ref} is missing`);
}

/** Content must match its digest or, after an erasure or redaction, the replacement that the log records. */
async function alteredContent(db: Db, projectId: string) {
  const altered = await db.$queryRaw<{ digest: string }[]>`
    SELECT digest FROM "Content" LEFT JOIN (
      SELECT DISTINCT ON (key) key, value FROM "Event", LATERAL (
        SELECT key, encode(sha256(convert_to(value, 'UTF8')), 'hex') AS value FROM jsonb_each_text(data->'tombstones')
        UNION ALL SELECT key, value FROM jsonb_each_text(data->'redactions')
      ) replaced WHERE "projectId" = ${projectId} AND area = 'Erasure' ORDER BY key, position DESC
    ) erased ON key = digest
    WHERE "projectId" = ${projectId} AND coalesce(value, digest) <> encode(sha256(convert_to(json, 'UTF8')), 'hex')
    LIMIT ${MAX_PROBLEMS}`;
  return altered.map(({ digest }) => `content ${digest} has been altered`);
}

/** Checks that positions run from 1 to the recorded head without a gap. */
async function checkExtent(db: Db, projectId: string) {
  const where = { projectId };
  const events = await db.event.count({ where });
  const last = await db.event.findFirst({
    where,
    orderBy: { position: "desc" },
    select: { position: true, hash: true },
  });
  if (last && last.position !== events) {
    const [gap] = await db.$queryRaw<{ position: number }[]>`
      SELECT generate_series(1, ${events}::int) AS position EXCEPT SELECT position FROM "Event" WHERE "projectId" = ${projectId}
      ORDER BY position LIMIT 1`;
    return { events, problems: [`event ${gap?.position} is missing`] };
  }
  const head = await db.logHead.findUnique({ where });
  const endsAtHead = head?.position === events && head.hash === (last?.hash ?? FIRST_HASH);
  return { events, problems: endsAtHead ? [] : [`the log ends at event ${events}, which is not its recorded end`] };
}

async function checkArea(db: Db, projectId: string, area: Area, found: Findings) {
  const keep = (problems: string[], more: string[]) => problems.push(...more.slice(0, MAX_PROBLEMS - problems.length));
  let expected = 0;
  async function check({ events, rows }: ReplayedBatch) {
    found.events += events.length;
    expected += rows.length;
    const [missing, differing] = await Promise.all([
      missingContent(db, projectId, events),
      differingRows(db, area, rows),
    ]);
    keep(found.inLog, missing);
    keep(
      found.inTables,
      differing.map(({ id }) => `${area.name} ${id} differs from its events`),
    );
  }
  // The database looks up one batch while this thread replays the next.
  await Readable.from(replayArea(db, projectId, area), { highWaterMark: 1 }).forEach(check, { concurrency: 2 });
  const stored = await countRows(db, projectId, area);
  if (stored !== expected) found.inTables.push(`${area.name} has ${stored} rows where the log has ${expected}`);
}

async function checkProject(db: Db, registry: Registry, projectId: string): Promise<Findings> {
  const { events, problems } = await checkExtent(db, projectId);
  const found: Findings = { events: 0, inLog: problems, inTables: [] };
  if (problems.length > 0) return found;
  found.inLog.push(...(await alteredContent(db, projectId)));
  try {
    for (const area of registry.areas) await checkArea(db, projectId, area, found);
    if (found.events !== events) found.inLog.push("an event has been altered to belong to no area");
  } catch (error) {
    if (!(error instanceof BrokenLog)) throw error;
    found.inLog.push(error.message);
  }
  return found;
}

async function rebuildProject(db: Db, registry: Registry, projectId: string) {
  await lockHead(db, projectId);
  const found = await checkProject(db, registry, projectId);
  // Read tables are never regenerated from a damaged log.
  if (found.inLog.length > 0) return found;
  for (const { rebuild } of projectionsOf(registry)) await rebuild(db, projectId);
  return checkProject(db, registry, projectId);
}

/** Checks every project's hash chain and content, then replays its log and compares the read tables. */
export async function verify(
  database: Database,
  registry: Registry,
  { rebuild }: { rebuild: boolean },
): Promise<Verification> {
  const projects = await database.$queryRaw<{ projectId: string }[]>`
    SELECT "projectId" FROM "LogHead" UNION SELECT "projectId" FROM "Project" UNION SELECT "projectId" FROM "Event"`;
  // A check reads one snapshot while writers continue; a rebuild blocks them.
  const options = { isolationLevel: rebuild ? "ReadCommitted" : "RepeatableRead", timeout: 3_600_000 } as const;
  let events = 0;
  const problems: string[] = [];
  for (const { projectId } of projects) {
    const result = await database.$transaction(
      (db) => (rebuild ? rebuildProject : checkProject)(db, registry, projectId),
      options,
    );
    events += result.events;
    const found = result.inLog.length > 0 ? result.inLog : result.inTables;
    problems.push(...found.map((problem) => `Project ${projectId}: ${problem}.`));
  }
  const ok = problems.length === 0;
  return { ok, projects: projects.length, events, rebuilt: rebuild && ok, problems: problems.slice(0, MAX_PROBLEMS) };
}
