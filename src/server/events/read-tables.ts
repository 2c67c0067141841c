import { isDeepStrictEqual } from "node:util";
import { stringify } from "safe-stable-stringify";
import { metadataOf } from "@/lib/events/chain";
import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";
import { type Area, type Row, rowOf } from "./areas";
import { EVENT_BATCH, eventBatches, insertInto, selectJson, table } from "./sql";

/** The rows that the log calls for, a batch at a time. Going stream by stream keeps memory bounded. */
async function* replayedRows(db: Db, projectId: string, area: Area): AsyncGenerator<Row[]> {
  let open: Row | undefined;
  const clausesAfter = ({ streamId, sequence } = { streamId: "", sequence: 0 }) => Prisma.sql`
    WHERE "projectId" = ${projectId} AND area = ${area.name} AND ("streamId", sequence) > (${streamId}, ${sequence})
    ORDER BY "streamId", sequence LIMIT ${EVENT_BATCH}`;
  for await (const events of eventBatches(db, clausesAfter)) {
    const finished: Row[] = [];
    for (const event of events) {
      const continued = open?.id === event.streamId ? open : undefined;
      if (open && !continued) finished.push(open);
      const snapshot = area.evolve(continued?.snapshot ?? null, event.data, metadataOf(event));
      open = { id: event.streamId, projectId, position: event.position, snapshot };
    }
    if (finished.length > 0) yield finished.map((row) => rowOf(area, row));
  }
  if (open) yield [rowOf(area, open)];
}

async function storedRows(db: Db, area: Area, like: Row[]) {
  const rows = await selectJson<Row>(
    db,
    Prisma.sql`SELECT * FROM ${table(area.name)} WHERE id IN (SELECT json_array_elements_text(${JSON.stringify(like.map(({ id }) => id))}::json))`,
  );
  return new Map(rows.map((row) => [row.id, row]));
}

/** Storing drops a field that is undefined. */
const isSame = (replayed: Row, stored?: Row) =>
  isDeepStrictEqual(replayed, stored) || stringify(replayed) === stringify(stored);

export async function compareTable(db: Db, projectId: string, area: Area, mostProblems: number): Promise<string[]> {
  const problems: string[] = [];
  let expected = 0;
  for await (const rows of replayedRows(db, projectId, area)) {
    expected += rows.length;
    const stored = await storedRows(db, area, rows);
    const differing = rows.filter((row) => !isSame(row, stored.get(row.id))).slice(0, mostProblems - problems.length);
    problems.push(...differing.map(({ id }) => `${area.name} ${id} differs from its events`));
  }
  const [stored] = await db.$queryRaw<
    { count: number }[]
  >`SELECT count(*)::int FROM ${table(area.name)} WHERE "projectId" = ${projectId}`;
  if (stored?.count !== expected) problems.push(`${area.name} has ${stored?.count} rows where the log has ${expected}`);
  return problems;
}

export async function rebuildTable(db: Db, projectId: string, area: Area) {
  await db.$executeRaw`DELETE FROM ${table(area.name)} WHERE "projectId" = ${projectId}`;
  for await (const rows of replayedRows(db, projectId, area)) await db.$executeRaw(insertInto(area.name, rows));
}
