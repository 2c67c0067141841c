// A job that has used up its attempts stays here until the operator retries or discards it.
import type { Db } from "../db/client";
import { describeError } from "../describe-error";
import type { Job } from "./effect";

export function markFailed(db: Db, { id }: Job, error: unknown) {
  return db.$executeRaw`
    WITH failed AS (DELETE FROM "Effect" WHERE id = ${id} RETURNING name, payload)
    INSERT INTO "FailedEffect" (id, name, payload, "failedAt", cause)
    SELECT gen_random_uuid(), name, payload, ${new Date()}, ${describeError(error).message ?? "Unknown."} FROM failed`;
}

/** Grouped by name and cause. */
export async function listFailedJobs(db: Db) {
  const groups = await db.failedEffect.groupBy({
    by: ["name", "cause"],
    _count: true,
    _max: { failedAt: true },
    orderBy: { _max: { failedAt: "desc" } },
  });
  return groups.map(({ name, cause, _count, _max }) => ({
    name,
    cause,
    count: _count,
    lastFailedAt: _max.failedAt?.toISOString(),
  }));
}

/** Returns how many were queued again. */
export const retryFailedJobs = (db: Db) => db.$executeRaw`
  WITH failed AS (DELETE FROM "FailedEffect" RETURNING id, name, payload)
  INSERT INTO "Effect" (id, name, payload, "runAt") SELECT id, name, payload, ${new Date()} FROM failed`;

export const discardFailedJobs = async (db: Db) => (await db.failedEffect.deleteMany()).count;
