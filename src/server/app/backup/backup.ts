import { existsSync, statSync } from "node:fs";
import { RELEASE } from "@/lib/platform/release";
import { storedSecretOf } from "@/server/platform/data-folder";
import type { Database, Db } from "@/server/platform/db/client";
import { MIGRATIONS_TABLE } from "@/server/platform/db/migrate";
import { keyFor } from "@/server/platform/seal";
import type { OperatorContext } from "../operator/operations";
import { onCopy } from "./copy";
import { type Batch, FORMAT, writeBackup } from "./file";
import { ownObjects, SCHEMA_OBJECTS, type SchemaObject, tablesInOrder } from "./schema";

const BATCH_SIZE = 1_000;
/** A larger row is fetched by itself, which bounds the memory that a batch takes. */
const LARGE_ROW_BYTES = 16_000;
const TIMEOUT_MS = 24 * 3_600_000;

export const secretCheckOf = (secret: string) => keyFor(secret, "backup").toString("hex");

type Fetched = { place: string; text: string | null };

async function* batchesOf(db: Db, table: string): AsyncGenerator<Batch> {
  // OFFSET 0 stops the planner from computing each row's text twice.
  await db.$executeRawUnsafe(`DECLARE backup NO SCROLL CURSOR FOR
    SELECT ctid::text AS place, CASE WHEN octet_length(text) <= ${LARGE_ROW_BYTES} THEN text END AS text
    FROM (SELECT ctid, (stored.*)::text AS text FROM "${table}" stored OFFSET 0) texts`);
  for (let isLast = false; !isLast; ) {
    const fetched = await db.$queryRawUnsafe<Fetched[]>(`FETCH ${BATCH_SIZE} FROM backup`);
    yield { table, rows: fetched.flatMap(({ text }) => text ?? []) };
    for (const { place } of fetched.filter(({ text }) => text === null)) {
      const large = `SELECT (stored.*)::text AS text FROM "${table}" stored WHERE ctid = $1::text::tid`;
      yield { table, rows: (await db.$queryRawUnsafe<{ text: string }[]>(large, place)).map(({ text }) => text) };
    }
    isLast = fetched.length < BATCH_SIZE;
  }
  await db.$executeRaw`CLOSE backup`;
}

async function* everyBatch(db: Db, tables: string[]) {
  for (const table of tables) yield* batchesOf(db, table);
}

interface BackupInput {
  /** An absolute path, since the process that has the database writes it. */
  file: string;
  force: boolean;
  withSecret: boolean;
}

/** Writes one snapshot of every table. */
export async function backUp({ db, secret, settings }: OperatorContext, { file, force, withSecret }: BackupInput) {
  if (existsSync(file) && !statSync(file).isFile()) throw new Error(`${file} is not a file. Name the file to write.`);
  if (existsSync(file) && !force) throw new Error(`${file} exists. Choose another name, or replace it with --force.`);
  if (withSecret && !secret)
    throw new Error("There is no secret here. Give the server's COUNTERSIGN_SECRET or --data-dir.");

  async function writeSnapshot(db: Db) {
    await db.$executeRaw`SET LOCAL DateStyle = ISO`;
    const tables = tablesInOrder(ownObjects(await db.$queryRawUnsafe<SchemaObject[]>(SCHEMA_OBJECTS)));
    const applied = await db.$queryRawUnsafe<{ name: string }[]>(`SELECT name FROM ${MIGRATIONS_TABLE} ORDER BY id`);
    const header = {
      format: FORMAT,
      release: RELEASE,
      createdAt: new Date().toISOString(),
      migrations: applied.map(({ name }) => name),
      secret: withSecret ? secret : undefined,
      secretCheck: secret && secretCheckOf(secret),
    } as const;
    return { tables, rows: await writeBackup(file, header, everyBatch(db, tables)) };
  }
  const writeFrom = (database: Database) =>
    database.$transaction(writeSnapshot, { isolationLevel: "RepeatableRead", timeout: TIMEOUT_MS });
  const written = await (settings ? onCopy(settings, writeFrom) : writeFrom(db));
  // A running server still knows a secret whose file has gone.
  const isSecretStored = (settings ? storedSecretOf(settings) : secret) !== undefined;
  return { file, bytes: statSync(file).size, ...written, withSecret, isSecretStored };
}
