// Titles live in the content table, where SQL could search them only by joining every task. So each server keeps what
// the filters look at in memory, and catches up from the read table before every answer.

import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";
import type { Target } from "@/lib/repositories/target";
import { type Column, type Facets, facetsOf } from "@/lib/tasks/board";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";
import { onErasure } from "@/server/platform/events/erased";
import { selectJson } from "@/server/platform/events/sql";

/** In positions of the log. With a limit instead, the planner may sort the whole table for each batch. */
const BATCH = 2_000;
const HEAD_START_MS = 100;
/** About 150 MB. Past it, the project that was looked at longest ago is read again when it is next needed. */
const MAX_TASKS = 400_000;
const LAST_POSITION = 2 ** 31 - 1;

export interface Listed extends Facets {
  position: number;
}

interface Catalogue {
  position: number;
  /** In the order of their positions. */
  tasks: Map<string, Listed>;
  mutex: Mutex;
  isLoaded?: true;
}

export interface Found {
  /** The latest change first. */
  matching: Listed[];
  /** How many older ones of each column `matching` leaves out. */
  omitted?: Map<Column, number>;
  /** It holds every change up to this position. */
  position: number;
}

type Selected = Parameters<typeof facetsOf>[0] & { position: number; target: Target | null };

const catalogues = new LRUCache<string, Catalogue>({ maxSize: MAX_TASKS });
onErasure((projectId) => catalogues.delete(projectId));

const selectTasks = (projectId: string, clauses: Prisma.Sql) => Prisma.sql`
  SELECT id, position, status, risk, "ownerId", "assigneeId", "doneAt", archival, "planState",
    (SELECT json::json FROM "Content" WHERE "projectId" = ${projectId} AND digest = "titleRef") AS title,
    (SELECT json::json FROM "Content" WHERE "projectId" = ${projectId} AND digest = "targetRef") AS target
  FROM (SELECT id, position, snapshot FROM "Task" WHERE "projectId" = ${projectId} AND ${clauses}) task,
    jsonb_to_record(snapshot) AS fields(status text, risk text, "ownerId" text, "assigneeId" text,
      "doneAt" text, archival jsonb, "planState" text, "titleRef" text, "targetRef" text)
  ORDER BY position`;

const listedOf = (task: Selected): Listed => ({
  position: task.position,
  ...facetsOf(task, task.target?.branch),
});

async function catchUp(db: Db, projectId: string, catalogue: Catalogue) {
  const { position: head } = await db.logHead.findUniqueOrThrow({ where: { projectId } });
  while (catalogue.position < head) {
    const next = catalogue.position + BATCH;
    // The last batch is open-ended, for a task that changes meanwhile.
    const changed = Prisma.sql`position > ${catalogue.position} AND position <= ${next < head ? next : LAST_POSITION}`;
    for (const task of await selectJson<Selected>(db, selectTasks(projectId, changed))) {
      catalogue.tasks.delete(task.id);
      catalogue.tasks.set(task.id, listedOf(task));
      catalogue.position = task.position;
    }
    catalogue.position = Math.max(catalogue.position, Math.min(next, head));
  }
  catalogue.isLoaded = true;
}

async function catalogueOf(db: Db, projectId: string) {
  const catalogue: Catalogue = catalogues.get(projectId) ?? { position: 0, tasks: new Map(), mutex: new Mutex() };
  const keep = () => catalogues.set(projectId, catalogue, { size: Math.min(catalogue.tasks.size + 1, MAX_TASKS) });
  keep();
  await catalogue.mutex.runExclusive(() => catchUp(db, projectId, catalogue));
  // An entry's size is taken only when it is added. One that an erasure has dropped meanwhile stays dropped.
  if (catalogues.peek(projectId) === catalogue && catalogues.delete(projectId)) keep();
  return catalogue;
}

/** Every task of the project that `matches`. */
export async function findListed(db: Db, projectId: string, matches: (task: Listed) => boolean): Promise<Found> {
  const { tasks, position } = await catalogueOf(db, projectId);
  const found: Listed[] = [];
  for (const task of tasks.values()) if (matches(task)) found.push(task);
  return { matching: found.reverse(), position };
}

export const isLoaded = (projectId: string) => Boolean(catalogues.get(projectId)?.isLoaded);

/** The `count` latest of each column, without waiting for the catalogue. That starts to load once this has been sent. */
export async function findLatest(db: Db, projectId: string, columns: Column[], count: number): Promise<Found> {
  const latest = selectTasks(projectId, Prisma.sql`"boardColumn" = name ORDER BY position DESC LIMIT ${count}`);
  const counted = await selectJson<{ name: Column; total: number; latest: Selected[] | null; position: number }>(
    db,
    Prisma.sql`SELECT name, position, (SELECT json_agg(own) FROM (${latest}) own) AS latest,
        (SELECT count(*) FROM "Task" WHERE "projectId" = ${projectId} AND "boardColumn" = name) AS total
      FROM "LogHead", unnest(${columns}::text[]) name WHERE "projectId" = ${projectId}`,
  );
  // If it fails, the next request that needs it tries again.
  setTimeout(() => catalogueOf(db, projectId).catch(() => {}), HEAD_START_MS).unref();
  return {
    matching: counted.flatMap(({ latest }) => (latest ?? []).map(listedOf)).sort((a, b) => b.position - a.position),
    position: counted[0]?.position ?? 0,
    omitted: new Map(counted.map(({ name, total }) => [name, Math.max(0, total - count)])),
  };
}
