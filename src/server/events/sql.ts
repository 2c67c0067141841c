import { setImmediate } from "node:timers/promises";
import type { StoredEvent } from "@/lib/events/chain";
import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";

/** How many events a walk through a whole log holds at once. */
export const EVENT_BATCH = 2_000;

export const name = (identifier: string) => Prisma.raw(`"${identifier}"`);

export const table = (model: Prisma.ModelName) => name(model);

/** Any number of rows as one parameter, which Postgres itself converts to the table's column types. */
const recordsOf = (model: Prisma.ModelName, rows: object[]) =>
  Prisma.sql`jsonb_populate_recordset(NULL::${table(model)}, ${JSON.stringify(rows)}::jsonb)`;

export const insertInto = (model: Prisma.ModelName, rows: object[]) =>
  Prisma.sql`INSERT INTO ${table(model)} SELECT * FROM ${recordsOf(model, rows)}`;

export function upsertInto(model: Prisma.ModelName, rows: object[]) {
  const assignments = Object.keys(rows[0] ?? {}).map(
    (column) => Prisma.sql`${name(column)} = excluded.${name(column)}`,
  );
  return Prisma.sql`${insertInto(model, rows)} ON CONFLICT (id) DO UPDATE SET ${Prisma.join(assignments)}`;
}

/** Runs several writes in one trip to the database. */
export function together(db: Db, writes: Prisma.Sql[], last: Prisma.Sql) {
  const steps = writes.map((write, index) => Prisma.sql`${name(`step${index}`)} AS (${write})`);
  return db.$executeRaw`WITH ${Prisma.join(steps)} ${last}`;
}

/** One JSON text is several times quicker to read than as many rows. */
export async function selectJson<Row>(db: Db, select: Prisma.Sql): Promise<Row[]> {
  const [result] = await db.$queryRaw<
    { rows: string | null }[]
  >`SELECT json_agg(chosen)::text AS rows FROM (${select}) chosen`;
  return JSON.parse(result?.rows ?? "[]");
}

/** `clauses` is what follows `SELECT * FROM "Event"`. */
export async function selectEvents(db: Db, clauses: Prisma.Sql): Promise<StoredEvent[]> {
  const rows = await selectJson<StoredEvent & { type: string }>(
    db,
    Prisma.sql`SELECT id, "projectId", position, area, "streamId", sequence, type, actor, data, hash,
      to_char(at, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS at FROM "Event" ${clauses}`,
  );
  return rows.map(({ id, projectId, position, area, streamId, sequence, type, actor, at, data, hash }) => {
    data.type = type;
    return { id, projectId, position, area, streamId, sequence, actor, at, data, hash };
  });
}

/** Walks through events a batch at a time. The database reads the next batch while the caller works on this one. */
export async function* eventBatches(db: Db, clausesAfter: (last?: StoredEvent) => Prisma.Sql) {
  let events = await selectEvents(db, clausesAfter());
  while (events.length > 0) {
    const next = selectEvents(db, clausesAfter(events.at(-1)));
    // A caller that stops early leaves it unread.
    next.catch(() => {});
    await setImmediate();
    yield events;
    events = await next;
  }
}

export const selectStream = (db: Db, projectId: string, area: Prisma.ModelName, id: string) =>
  selectEvents(
    db,
    Prisma.sql`WHERE "projectId" = ${projectId} AND area = ${area} AND "streamId" = ${id} ORDER BY sequence`,
  );

export const eventRow = ({ data: { type, ...data }, ...event }: StoredEvent) => ({ ...event, type, data });
