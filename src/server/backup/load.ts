import type pg from "pg";
import { isDiskFull } from "../db/faults";
import { knownMigrations, sqlOfMigration } from "../db/migrate";
import { LOG_CHANNEL } from "../events/transaction";
import { type Header, readBackup } from "./file";
import { holdAccess, readFormerOwners } from "./hold-access";
import { ownObjects, SCHEMA_OBJECTS } from "./schema";

export interface RestoreRequest {
  file: string;
  force: boolean;
  keepAccess: boolean;
}

async function requireReplaceable(client: pg.PoolClient, force: boolean) {
  const { rows } = await client.query(
    `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND query = $1) AS "isServed"`,
    [`LISTEN ${client.escapeIdentifier(LOG_CHANNEL)}`],
  );
  if (rows[0].isServed) throw new Error("A Countersign server is using this database. Stop every one, then restore.");
  // With --force the tables are not read, so they may be damaged.
  if (!force && (await client.query('SELECT WHERE EXISTS (TABLE "User") OR EXISTS (TABLE "Event")')).rowCount) {
    throw new Error("This database is not empty. Restore into a new one, or replace all that it holds with --force.");
  }
}

/** Makes the tables anew as the backup's release had them, fills them, and migrates them on to this release. */
async function replaceTables(client: pg.PoolClient, file: string, { migrations }: Header) {
  for (const { kind, name } of ownObjects((await client.query(SCHEMA_OBJECTS)).rows)) {
    await client.query(`DROP ${kind} IF EXISTS "${name}" CASCADE`);
  }
  const known = knownMigrations();
  for (const name of known) if (migrations.includes(name)) await client.query(sqlOfMigration(name));
  for await (const part of readBackup(file)) {
    if (!("rows" in part)) continue;
    const table = client.escapeIdentifier(part.table);
    await client.query(`INSERT INTO ${table} SELECT * FROM unnest($1::${table}[])`, [part.rows]).catch((error) => {
      if (isDiskFull(error)) throw error;
      // Postgres's own message can quote a row.
      throw new Error(`The database refused rows of ${table} (SQLSTATE ${error.code}). Nothing was changed.`);
    });
  }
  for (const name of known) if (!migrations.includes(name)) await client.query(sqlOfMigration(name));
}

/** It is one transaction, so a failure at any point leaves the database as it was. */
export async function loadBackup(pool: pg.Pool, header: Header, { file, force, keepAccess }: RestoreRequest) {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    await requireReplaceable(client, force);
    const formerOwners = await readFormerOwners(client);
    await replaceTables(client, file, header);
    if (!keepAccess) await holdAccess(client, header.createdAt, formerOwners);
    await client.query("ANALYZE");
    await client.query("COMMIT");
  } catch (error) {
    await client.query("ROLLBACK").catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}
