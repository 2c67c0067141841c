import type { StoredEvent } from "@/lib/platform/events/chain";
import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";

/** The batch size for reading a whole log. */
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
export function executeBatch(db: Db, writes: Prisma.Sql[], last: Prisma.Sql) {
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
export async function selectEvents<Event extends StoredEvent = StoredEvent>(
  db: Db,
  clauses: Prisma.Sql,
  moreColumns = Prisma.empty,
): Promise<Event[]> {
  const events = await selectJson<Event & { type?: string }>(
    db,
    Prisma.sql`SELECT id, "projectId", position, area, "streamId", sequence, actor, data, hash,
      to_char(at, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') AS at ${moreColumns}, type FROM "Event" ${clauses}`,
  );
  for (const event of events) {
    event.data.type = event.type as string;
    // V8 removes an object's last field at no cost.
    delete event.type;
  }
  return events;
}

export const selectStream = (db: Db, projectId: string, area: Prisma.ModelName, id: string) =>
  selectEvents(
    db,
    Prisma.sql`WHERE "projectId" = ${projectId} AND area = ${area} AND "streamId" = ${id} ORDER BY sequence`,
  );

export const eventRow = ({ data: { type, ...data }, ...event }: StoredEvent) => ({ ...event, type, data });
