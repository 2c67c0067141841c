import { readdirSync } from "node:fs";
import { basename } from "node:path";
import type pg from "pg";
import { packagePath } from "../package-root";

const TABLE = "pgmigrations";

async function appliedMigrations(pool: pg.Pool): Promise<string[]> {
  const { rows } = await pool.query("SELECT to_regclass($1) AS found", [TABLE]);
  return rows[0].found ? (await pool.query(`SELECT name FROM ${TABLE}`)).rows.map(({ name }) => name) : [];
}

export async function migrate(pool: pg.Pool) {
  const dir = packagePath("prisma/migrations");
  const known = readdirSync(dir).map((file) => basename(file, ".sql"));
  const applied = await appliedMigrations(pool);
  if (applied.some((name) => !known.includes(name))) {
    throw new Error("This database was written by a newer Countersign. Upgrade Countersign to open it.");
  }
  if (applied.length === known.length) return;

  const { runner } = await import("node-pg-migrate");
  const dbClient = await pool.connect();
  try {
    await runner({
      dbClient,
      dir,
      direction: "up",
      migrationsTable: TABLE,
      singleTransaction: true,
      advisoryLockMode: "wait",
      log() {},
    });
  } finally {
    dbClient.release();
  }
}
