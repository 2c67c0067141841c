import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type pg from "pg";
import { packagePath } from "../package-root";

export const MIGRATIONS_TABLE = "pgmigrations";

const dir = packagePath("prisma/migrations");

/** This release's migrations, in order. */
export const knownMigrations = () =>
  readdirSync(dir)
    .map((file) => basename(file, ".sql"))
    .sort();

export const sqlOfMigration = (name: string) => readFileSync(join(dir, `${name}.sql`), "utf8");

async function appliedMigrations(pool: pg.Pool): Promise<string[]> {
  const { rows } = await pool.query("SELECT to_regclass($1) AS found", [MIGRATIONS_TABLE]);
  return rows[0].found ? (await pool.query(`SELECT name FROM ${MIGRATIONS_TABLE}`)).rows.map(({ name }) => name) : [];
}

/** Refuses a database that is ahead of this release. */
export async function isUpToDate(pool: pg.Pool): Promise<boolean> {
  const known = knownMigrations();
  const applied = await appliedMigrations(pool);
  if (applied.some((name) => !known.includes(name))) {
    throw new Error("This database was written by a newer Countersign. Upgrade Countersign to open it.");
  }
  return applied.length === known.length;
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
