import type pg from "pg";
import type { Connection } from "@/server/platform/db/connection";
import { isDiskFull } from "@/server/platform/db/faults";
import { inspectSchema, knownMigrations, sqlOfMigration } from "@/server/platform/db/migrate";
import { upgradeSchema } from "@/server/platform/db/open";
import { RUNNING_SERVERS } from "@/server/platform/db/served";
import { type Header, readBackup } from "./file";
import { holdAccess, readFormerOwners } from "./hold-access";
import { ownObjects, SCHEMA_OBJECTS } from "./schema";

export interface RestoreRequest {
  file: string;
  force: boolean;
  keepAccess: boolean;
}

async function requireReplaceable(connection: Connection, force: boolean) {
  const finds = async (query: string) => (await connection.pool.query(query)).rowCount !== 0;
  if (await finds(RUNNING_SERVERS))
    throw new Error("A Countersign server is using this database. Stop every one, then restore.");
  // With --force the tables are not read, so they may be damaged.
  if (force || (await inspectSchema(connection)).isNew) return;
  if (await finds('SELECT WHERE EXISTS (TABLE "User") OR EXISTS (TABLE "Event")'))
    throw new Error("This database is not empty. Restore into a new one, or replace all that it holds with --force.");
}

/** Recreates the tables as the backup's release had them, fills them, and migrates them to this release. */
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

/** The data is replaced in one transaction, so a failure at any point leaves it as it was. */
export async function loadBackup(connection: Connection, header: Header, { file, force, keepAccess }: RestoreRequest) {
  // Checked before migrating, so that a refused database still opens in the release that wrote it.
  await requireReplaceable(connection, force);
  await upgradeSchema(connection);
  const client = await connection.pool.connect();
  try {
    await client.query("BEGIN");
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
