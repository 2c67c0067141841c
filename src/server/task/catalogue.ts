// Titles live in the content table, where SQL could search them only by joining every task. So each server keeps what
// the filters look at in memory, and catches up from the read table before every answer.

import { LRUCache } from "lru-cache";
import type { Target } from "@/lib/review/review";
import { type Facets, facetsOf } from "@/lib/task/board";
import { takeTurns } from "@/lib/turns";
import type { Db } from "../db/client";
import { onErasure } from "../events/erased";

/** In positions of the log. With a limit instead, the planner may sort the whole table for each batch. */
const BATCH = 10_000;
/** About 150 MB. Past it, the project that was looked at longest ago is read again when it is next needed. */
const MOST_TASKS = 400_000;
const LAST_POSITION = 2 ** 31 - 1;

export interface Listed extends Facets {
  id: string;
  position: number;
}

interface Catalogue {
  position: number;
  /** In the order of their positions. */
  tasks: Map<string, Listed>;
  inTurn: ReturnType<typeof takeTurns>;
}

type Changed = Parameters<typeof facetsOf>[0] & { position: number; target: Target | null };

const catalogues = new LRUCache<string, Catalogue>({ maxSize: MOST_TASKS });
onErasure((projectId) => catalogues.delete(projectId));

async function changedBetween(db: Db, projectId: string, from: number, to: number): Promise<Changed[]> {
  const [result] = await db.$queryRaw<{ rows: string | null }[]>`
    SELECT json_agg(changed)::text AS rows FROM (
      SELECT id, position, status, risk, "ownerId", "assigneeId", "doneAt", archival, "planState",
        (SELECT json::json FROM "Content" WHERE "projectId" = ${projectId} AND digest = "titleRef") AS title,
        (SELECT json::json FROM "Content" WHERE "projectId" = ${projectId} AND digest = "targetRef") AS target
      FROM "Task", jsonb_to_record(snapshot) AS fields(status text, risk text, "ownerId" text, "assigneeId" text,
        "doneAt" text, archival jsonb, "planState" text, "titleRef" text, "targetRef" text)
      WHERE "projectId" = ${projectId} AND position > ${from} AND position <= ${to} ORDER BY position
    ) changed`;
  return JSON.parse(result?.rows ?? "[]");
}

async function catchUp(db: Db, projectId: string, catalogue: Catalogue) {
  const { position: head } = await db.logHead.findUniqueOrThrow({ where: { projectId } });
  while (catalogue.position < head) {
    const next = catalogue.position + BATCH;
    // The last batch is open-ended, for a task that changes meanwhile.
    for (const task of await changedBetween(db, projectId, catalogue.position, next < head ? next : LAST_POSITION)) {
      const { id, position, target } = task;
      catalogue.tasks.delete(id);
      catalogue.tasks.set(id, { id, position, ...facetsOf(task, target?.branch) });
      catalogue.position = position;
    }
    catalogue.position = Math.max(catalogue.position, Math.min(next, head));
  }
}

/** Every task of the project that `matches`, the latest change first, and the position that this is true of. */
export async function findListed(db: Db, projectId: string, matches: (task: Listed) => boolean) {
  const catalogue = catalogues.get(projectId) ?? { position: 0, tasks: new Map(), inTurn: takeTurns() };
  const keep = () => catalogues.set(projectId, catalogue, { size: Math.min(catalogue.tasks.size + 1, MOST_TASKS) });
  keep();
  await catalogue.inTurn(() => catchUp(db, projectId, catalogue));
  // An entry's size is taken only when it is added.
  catalogues.delete(projectId);
  keep();
  const found: Listed[] = [];
  for (const task of catalogue.tasks.values()) if (matches(task)) found.push(task);
  return { matching: found.reverse(), position: catalogue.position };
}
