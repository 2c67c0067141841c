// Keeps TaskListing and TaskCount, which task lists are read from. They hold titles, which the Task table only refers to.

import type { ContentReader, ContentRef } from "@/lib/platform/events/decider";
import type { Target } from "@/lib/repositories/target";
import { facetsOf } from "@/lib/tasks/board";
import { taskKeyOf } from "@/lib/tasks/order";
import type { Task } from "@/lib/tasks/task";
import type { Db } from "@/server/platform/db/client";
import { Prisma, type TaskListing } from "@/server/platform/db/generated/client";
import type { Row } from "@/server/platform/events/area";
import { selectContents } from "@/server/platform/events/contents";
import { erasures } from "@/server/platform/events/erase";
import type { Projection } from "@/server/platform/events/registry";
import { selectJson, upsertInto } from "@/server/platform/events/sql";
import type { Transaction } from "@/server/platform/events/transaction";
import { tasks } from "./areas";
import { numberNewTasks, renumberTasks } from "./numbers";

/** A batch is a range of log positions. With a LIMIT instead, the planner may sort the whole table for each one. */
const BATCH_POSITIONS = 2_000;

/** The assignee of a task that has none. Null cannot be part of TaskCount's key. */
export const UNASSIGNED = "";

/**
 * Postgres stores neither NUL nor half a surrogate pair, and sorts by code point where a browser sorts by UTF-16 unit.
 * Giving each such unit a code point of its own solves both.
 */
export const storable = (text: string) =>
  text.replace(/[\0\ud800-\uffff]/g, (unit) => String.fromCodePoint(0x10000 + unit.charCodeAt(0)));

function listingOf({ projectId, position, snapshot }: Row<Task>, title: string, target?: Target): TaskListing {
  const facets = { ...facetsOf({ ...snapshot, title }, target?.branch), position };
  const { phase, column, text, assigneeId, ...plain } = facets;
  return {
    ...plain,
    projectId,
    // Phases and columns overlap, so the pair is stored, and one set of indexes serves both groupings.
    boardColumn: `${phase}/${column}`,
    assigneeId: assigneeId ?? UNASSIGNED,
    text: storable(text),
    riskKey: taskKeyOf(facets, "risk"),
    titleKey: storable(taskKeyOf(facets, "title")),
  };
}

const COUNTED_BY = Prisma.sql`"projectId", "boardColumn", status, risk, "ownerId", "assigneeId"`;

/** `readUnstored` gives the content that the current transaction has yet to write. */
async function writeListings(
  db: Db,
  projectId: string,
  rows: Row<Task>[],
  readUnstored?: (refs: ContentRef[]) => Promise<ContentReader>,
) {
  if (rows.length === 0) return;
  const refs = rows.flatMap(({ snapshot }) => [snapshot.titleRef, snapshot.targetRef ?? []].flat());
  // Not from the cache, which learns of an erasure only after its commit.
  const stored = new Map((await selectContents(db, projectId, refs)).map(({ digest, json }) => [digest, json]));
  const unstored = await readUnstored?.(refs.filter((ref) => !stored.has(ref)));
  function read(ref: ContentRef | null) {
    const json = ref && stored.get(ref);
    return json ? JSON.parse(json) : unstored?.(ref);
  }
  const listings = rows.map((row) => listingOf(row, read(row.snapshot.titleRef), read(row.snapshot.targetRef)));
  // Within the statement, TaskListing still has its old rows.
  await db.$executeRaw`
    WITH written AS (${upsertInto("TaskListing", listings)} RETURNING *)
    INSERT INTO "TaskCount" (${COUNTED_BY}, total) SELECT ${COUNTED_BY}, sum(step) FROM (
      SELECT ${COUNTED_BY}, 1 AS step FROM written
      UNION ALL SELECT ${COUNTED_BY}, -1 FROM "TaskListing" WHERE id = ANY(${rows.map(({ id }) => id)})
    ) steps GROUP BY ${COUNTED_BY} HAVING sum(step) <> 0
    ON CONFLICT (${COUNTED_BY}) DO UPDATE SET total = "TaskCount".total + excluded.total`;
}

/** Lists the stored tasks that meet a condition again. Returns how many there were. */
async function relist(db: Db, projectId: string, condition: Prisma.Sql) {
  const { _max } = await db.task.aggregate({ where: { projectId }, _max: { position: true } });
  let count = 0;
  for (let after = 0; after < (_max.position ?? 0); after += BATCH_POSITIONS) {
    const rows = await selectJson<Row<Task>>(
      db,
      Prisma.sql`SELECT id, "projectId", position, snapshot FROM "Task" WHERE "projectId" = ${projectId}
        AND position > ${after} AND position <= ${after + BATCH_POSITIONS} AND (${condition})`,
    );
    await writeListings(db, projectId, rows);
    count += rows.length;
  }
  return count;
}

/** Drops the copies of erased titles and branches, and the id of an erased member. */
async function relistErased({ db, projectId, erasedRefs }: Transaction) {
  await relist(
    db,
    projectId,
    Prisma.sql`snapshot->>'titleRef' = ANY(${erasedRefs}) OR snapshot->>'targetRef' = ANY(${erasedRefs})
      OR (snapshot->>'ownerId', coalesce(snapshot->>'assigneeId', ${UNASSIGNED}))
        <> (SELECT "ownerId", "assigneeId" FROM "TaskListing" WHERE id = "Task".id)`,
  );
  await db.taskCount.deleteMany({ where: { projectId, total: 0 } });
}

export async function updateTaskListing(transaction: Transaction) {
  const { db, projectId } = transaction;
  if (transaction.eventsOf(erasures).length > 0) await relistErased(transaction);
  await numberNewTasks(transaction);
  const lastPositions = new Map(transaction.eventsOf(tasks).map(({ streamId, position }) => [streamId, position]));
  const rows: Row<Task>[] = [];
  for (const [id, position] of lastPositions) {
    rows.push({ id, projectId, position, snapshot: (await transaction.load(tasks, id)) as Task });
  }
  await writeListings(db, projectId, rows, (refs) => transaction.read(refs));
}

export const taskListing: Projection = {
  name: "TaskListing",
  // A database that has no version for it counts as having version 1.
  version: 4,
  async rebuild(db, projectId) {
    await db.taskListing.deleteMany({ where: { projectId } });
    await db.taskCount.deleteMany({ where: { projectId } });
    await renumberTasks(db, projectId);
    const count = await relist(db, projectId, Prisma.sql`true`);
    // Without statistics, the planner would sort a large column instead of walking its index.
    if (count > BATCH_POSITIONS) await db.$executeRaw`ANALYZE "TaskListing", "TaskNumber"`;
  },
};
