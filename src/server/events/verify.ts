import { contentRefsOf, type StoredEvent } from "@/lib/events/chain";
import type { Database, Db } from "../db/client";
import { Prisma } from "../db/generated/client";
import { rebuildSearchIndex } from "../search/indexer";
import { AREAS } from "./areas";
import { FIRST_HASH, hashOf } from "./hash";
import { compareTable, rebuildTable } from "./read-tables";
import { EVENT_BATCH, eventBatches } from "./sql";
import { lockHead } from "./transaction";

const MOST_PROBLEMS = 100;

interface Verification {
  ok: boolean;
  projects: number;
  events: number;
  rebuilt: boolean;
  problems: string[];
}

async function missingContent(db: Db, projectId: string, events: StoredEvent[]) {
  const refs = [...new Set(events.flatMap(({ data }) => contentRefsOf(data)))];
  const missing = await db.$queryRaw<{ ref: string }[]>`
    WITH wanted AS MATERIALIZED (SELECT string_to_array(${refs.join()}, ',') AS refs)
    SELECT unnest(refs) AS ref FROM wanted
    EXCEPT SELECT digest FROM "Content" WHERE "projectId" = ${projectId} AND digest = ANY((SELECT refs FROM wanted)::text[])
    LIMIT ${MOST_PROBLEMS}`;
  return missing.map(({ ref }) => `content ${ref} is missing`);
}

/** Content is what its digest says or, once the log has erased all or part of it, what the log says is left. */
async function alteredContent(db: Db, projectId: string) {
  const altered = await db.$queryRaw<{ digest: string }[]>`
    SELECT digest FROM "Content" LEFT JOIN (
      SELECT DISTINCT ON (key) key, value FROM "Event", LATERAL (
        SELECT key, encode(sha256(convert_to(value, 'UTF8')), 'hex') AS value FROM jsonb_each_text(data->'tombstones')
        UNION ALL SELECT key, value FROM jsonb_each_text(data->'redactions')
      ) replaced WHERE "projectId" = ${projectId} AND area = 'Erasure' ORDER BY key, position DESC
    ) erased ON key = digest
    WHERE "projectId" = ${projectId} AND coalesce(value, digest) <> encode(sha256(convert_to(json, 'UTF8')), 'hex')
    LIMIT ${MOST_PROBLEMS}`;
  return altered.map(({ digest }) => `content ${digest} has been altered`);
}

/** Stops at the first break, since nothing after it can be trusted. */
async function checkChain(db: Db, projectId: string): Promise<{ events: number; problems: string[] }> {
  let last = { position: 0, hash: FIRST_HASH };
  const result = (...problems: string[]) => ({ events: last.position, problems });
  // A range, not a limit: with no statistics the planner would sort the whole rest of the log for each batch.
  const clausesAfter = ({ position } = { position: 0 }) => Prisma.sql`
    WHERE "projectId" = ${projectId} AND position > ${position} AND position <= ${position + EVENT_BATCH} ORDER BY position`;
  for await (const events of eventBatches(db, clausesAfter)) {
    for (const event of events) {
      if (event.position !== last.position + 1) return result(`event ${last.position + 1} is missing`);
      if (event.hash !== hashOf(last.hash, event)) return result(`event ${event.position} has been altered`);
      last = event;
    }
    const missing = await missingContent(db, projectId, events);
    if (missing.length > 0) return result(...missing);
  }
  const beyond = await db.event.findFirst({
    where: { projectId, position: { gt: last.position } },
    select: { id: true },
  });
  if (beyond) return result(`event ${last.position + 1} is missing`);
  const head = await db.logHead.findUnique({ where: { projectId } });
  if (head?.position === last.position && head.hash === last.hash) return result();
  return result(`the log ends at event ${last.position}, which is not its recorded end`);
}

async function checkLog(db: Db, projectId: string) {
  const { events, problems } = await checkChain(db, projectId);
  return { events, problems: [...problems, ...(await alteredContent(db, projectId))] };
}

async function compareTables(db: Db, projectId: string) {
  const problems: string[] = [];
  for (const area of AREAS) problems.push(...(await compareTable(db, projectId, area, MOST_PROBLEMS)));
  return problems;
}

async function checkProject(db: Db, projectId: string) {
  // Side by side, since hashing keeps this thread busy and comparing the database. A damaged log may fail to replay.
  const comparing = compareTables(db, projectId);
  const [log] = await Promise.all([checkLog(db, projectId), comparing.catch(() => {})]);
  return log.problems.length > 0 ? log : { ...log, problems: await comparing };
}

async function rebuildProject(db: Db, projectId: string) {
  await lockHead(db, projectId);
  const log = await checkLog(db, projectId);
  // Read tables are never regenerated from a damaged log.
  if (log.problems.length > 0) return log;
  for (const area of AREAS) await rebuildTable(db, projectId, area);
  await rebuildSearchIndex(db, projectId);
  return { ...log, problems: await compareTables(db, projectId) };
}

/** Checks every project's hash chain and content, then replays its log and compares the read tables. */
export async function verify(database: Database, { rebuild }: { rebuild: boolean }): Promise<Verification> {
  const projects = await database.$queryRaw<{ projectId: string }[]>`
    SELECT "projectId" FROM "LogHead" UNION SELECT "projectId" FROM "Project" UNION SELECT "projectId" FROM "Event"`;
  // A check reads one snapshot while writers go on; a rebuild holds them off instead.
  const options = { isolationLevel: rebuild ? "ReadCommitted" : "RepeatableRead", timeout: 3_600_000 } as const;
  let events = 0;
  const problems: string[] = [];
  for (const { projectId } of projects) {
    const result = await database.$transaction(
      (db) => (rebuild ? rebuildProject : checkProject)(db, projectId),
      options,
    );
    events += result.events;
    problems.push(...result.problems.map((problem) => `Project ${projectId}: ${problem}.`));
  }
  const ok = problems.length === 0;
  return { ok, projects: projects.length, events, rebuilt: rebuild && ok, problems: problems.slice(0, MOST_PROBLEMS) };
}
