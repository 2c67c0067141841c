// Unless told to keep access, a restore ends all sessions and puts each project on hold.
import type pg from "pg";
import { isLockedOut } from "@/server/identity/auth/holds";
import { peopleOf, projectNameOf } from "@/server/identity/projects/present";
import type { Db } from "@/server/platform/db/client";

/** Includes former owners whom an earlier restore brought back and whose hold still locks them out. */
const NOT_OWNERS = `SELECT id FROM "Member" LEFT JOIN "AccessHold" USING ("projectId")
  WHERE role IS DISTINCT FROM 'owner' OR "userId" = ANY("formerOwnerIds")`;

/** The memberships that are not an owner's in the database about to be replaced. None if it is too damaged to say. */
export async function readFormerOwners(client: pg.PoolClient): Promise<string[]> {
  await client.query("SAVEPOINT members");
  try {
    return (await client.query(NOT_OWNERS)).rows.map(({ id }) => id);
  } catch {
    await client.query("ROLLBACK TO members");
    return [];
  }
}

/** It runs in the restore's transaction, so the data is never there without its holds. */
export async function holdAccess(client: pg.PoolClient, backupAt: string, formerOwners: string[]) {
  // The backup cannot show which of these were later signed out, used or revoked.
  await client.query(`DELETE FROM "Session"; DELETE FROM "Link"; DELETE FROM "Pairing"; DELETE FROM "AccessHold"`);
  // Somebody must be able to confirm, so former owners are kept out only where another owner is left.
  await client.query(
    `INSERT INTO "AccessHold" ("projectId", "backupAt", "formerOwnerIds")
    SELECT "projectId", $1, CASE WHEN bool_and(former) THEN '{}' ELSE coalesce(array_agg("userId") FILTER (WHERE former), '{}') END
    FROM (SELECT *, id = ANY($2) AS former FROM "Member" WHERE role = 'owner') owners GROUP BY "projectId"`,
    [backupAt, formerOwners],
  );
}

/** For the operator: each project on hold, and who can end that. */
export async function describeHolds(db: Db) {
  const described = [];
  for (const hold of await db.accessHold.findMany()) {
    const { projectId } = hold;
    const owners = (await peopleOf(db, projectId)).filter(({ id, role }) => !isLockedOut(hold, { userId: id, role }));
    // A backup that does not verify may lack the name.
    const name = await projectNameOf(db, projectId).catch(() => projectId);
    described.push({ projectId, name, owners: owners.map(({ email }) => email) });
  }
  return described;
}
