import { pseudonymAt, withPseudonym } from "@/lib/platform/events/pseudonym";
import type { Area } from "@/server/platform/events/area";
import { type Row, rowOf } from "@/server/platform/events/area";
import { takesPseudonyms } from "@/server/platform/events/pseudonyms";
import { table, upsertInto } from "@/server/platform/events/sql";
import type { Transaction } from "@/server/platform/events/transaction";

/** Makes what is stored agree with a replay, once `member.erased` has been appended at this position. */
export async function applyPseudonym(transaction: Transaction, areas: Area[], userId: string, position: number) {
  const { db, projectId } = transaction;
  const erasure = { userId, position };
  await transaction.applyPseudonym(erasure);
  for (const area of areas.filter(takesPseudonyms)) {
    const rows = await db.$queryRaw<Row[]>`
      SELECT id, "projectId", position, snapshot FROM ${table(area.name)}
      WHERE "projectId" = ${projectId} AND strpos(snapshot::text, ${userId}) > 0`;
    const renamed = rows.map((row) => rowOf(area, { ...row, snapshot: withPseudonym(row.snapshot, erasure) }));
    if (renamed.length > 0) await db.$executeRaw(upsertInto(area.name, renamed));
  }
  await db.$executeRaw`
    UPDATE "EngineerEntry" SET json = replace(json, ${`"${userId}"`}, ${`"${pseudonymAt(position)}"`})
    WHERE "projectId" = ${projectId} AND strpos(json, ${userId}) > 0`;
}
