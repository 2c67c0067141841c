import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type pg from "pg";
import { packagePath } from "../package-root";
import type { Connection } from "./connection";
import { UnusableDatabase } from "./faults";

export const MIGRATIONS_TABLE = "pgmigrations";

const dir = packagePath("prisma/migrations");

/** This release's migrations, in order. */
export const knownMigrations = () =>
  readdirSync(dir)
    .map((file) => basename(file, ".sql"))
    .sort();

export const sqlOfMigration = (name: string) => readFileSync(join(dir, `${name}.sql`), "utf8");

/** An extension's tables, such as those that a host adds to every database, belong to no application. */
const TABLES = `SELECT current_schema() AS schema, ARRAY(
  SELECT relname::text FROM pg_class JOIN pg_namespace space ON space.oid = relnamespace
  WHERE nspname = 'public' AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT EXISTS (
    SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e'
  )) AS tables`;

async function appliedMigrations(pool: pg.Pool): Promise<string[]> {
  // Another application's table of this name may have other columns.
  const { rows } = await pool.query(
    `SELECT to_jsonb(applied)->>'name' AS name FROM public.${MIGRATIONS_TABLE} applied`,
  );
  return rows.map(({ name }) => name);
}

/** Only reads. Refuses another application's schema, and a database that is ahead of this release. */
export async function inspectSchema({ pool, name }: Connection) {
  const [{ schema, tables }] = (await pool.query(TABLES)).rows as [{ schema: string | null; tables: string[] }];
  const applied = tables.includes(MIGRATIONS_TABLE) ? await appliedMigrations(pool) : [];
  const known = knownMigrations();
  const isNew = !applied.some((migration) => known.includes(migration));
  if (isNew && (applied.length > 0 || tables.some((table) => table !== MIGRATIONS_TABLE))) {
    throw new Error(
      `The database ${name} holds another application's tables, so nothing was changed. ` +
        "Set DATABASE_URL to an empty database, or unset it to use the embedded one.",
    );
  }
  // Prisma uses only the schema "public".
  if (isNew && schema !== "public") {
    throw new Error(`Countersign needs the schema "public" of the database ${name}. Put it first in the search_path.`);
  }
  if (applied.some((migration) => !known.includes(migration))) {
    throw new UnusableDatabase("This database was written by a newer Countersign. Upgrade Countersign to open it.");
  }
  return { isNew, isUpToDate: applied.length === known.length };
}

export async function migrate(pool: pg.Pool) {
  const { runner } = await import("node-pg-migrate");
  const dbClient = await pool.connect();
  try {
    await runner({
      dbClient,
      dir,
      direction: "up",
      migrationsTable: MIGRATIONS_TABLE,
      singleTransaction: true,
      advisoryLockMode: "wait",
      log() {},
    });
  } finally {
    dbClient.release();
  }
}
