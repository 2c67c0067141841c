import isEqual from "fast-deep-equal";
import { stringify } from "safe-stable-stringify";
import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";
import type { Area, Row } from "./area";
import { replayArea } from "./replay";
import { insertInto, selectJson, table } from "./sql";

/** Storing drops a field that is undefined. */
const isSame = (replayed: Row, stored?: Row) => isEqual(replayed, stored) || stringify(replayed) === stringify(stored);

export async function differingRows(db: Db, area: Area, replayed: Row[]) {
  const ids = JSON.stringify(replayed.map(({ id }) => id));
  const rows = await selectJson<Row>(
    db,
    Prisma.sql`SELECT * FROM ${table(area.name)} WHERE id = ANY(ARRAY(SELECT json_array_elements_text(${ids}::json)))`,
  );
  const stored = new Map(rows.map((row) => [row.id, row]));
  return replayed.filter((row) => !isSame(row, stored.get(row.id)));
}

export async function countRows(db: Db, projectId: string, area: Area) {
  const [stored] = await db.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM ${table(area.name)} WHERE "projectId" = ${projectId}`;
  return stored?.count;
}

/** Skips the hash check, as a writer does, so that an altered event cannot stop an upgrade. `verify` still finds it. */
export async function rebuildTable(db: Db, projectId: string, area: Area) {
  await db.$executeRaw`DELETE FROM ${table(area.name)} WHERE "projectId" = ${projectId}`;
  for await (const { rows } of replayArea(db, projectId, area, { checksHashes: false }))
    await db.$executeRaw(insertInto(area.name, rows));
}
