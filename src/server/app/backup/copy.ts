// The embedded database has one connection, so a running server backs up a copy and keeps serving requests.
import { constants } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { createClient, type Database } from "@/server/platform/db/client";
import { connectEmbedded } from "@/server/platform/db/embedded";
import { copiesFolder, embeddedFolder } from "@/server/platform/db/embedded-folder";
import { hasRoom } from "@/server/platform/db/faults";
import { WORKER_SCRIPT } from "@/server/platform/db/open";
import type { Settings } from "@/server/platform/settings";

const MAX_TRIES = 3;
/** Left free for the running database, which stops if its disk fills up. */
const SPARE_BYTES = 100e6;

async function requireRoomFor(folder: string) {
  let needed = SPARE_BYTES;
  for (const name of await readdir(folder, { recursive: true }))
    needed += (await stat(join(folder, name)).catch(() => null))?.size ?? 0;
  if (!hasRoom(folder, needed)) {
    const size = `${Math.ceil(needed / 1e6)} MB`;
    throw new Error(
      `The disk is too full: a running server needs ${size} free in its data folder for a backup. Make room, or stop it first.`,
    );
  }
}

/**
 * Postgres's own way to copy a database in use: the tables first and the write-ahead log last. Opening the copy replays
 * whatever changed meanwhile. That works only if no checkpoint ran in between.
 */
async function copyInUse(folder: string, copy: string) {
  const checkpoint = () => readFile(join(folder, "global", "pg_control"));
  const log = join(folder, "pg_wal");
  const options = { recursive: true, mode: constants.COPYFILE_FICLONE };
  for (let tries = 1; ; tries++) {
    try {
      const before = await checkpoint();
      await cp(folder, copy, { ...options, filter: (path) => path !== log });
      await cp(log, join(copy, "pg_wal"), options);
      if (before.equals(await checkpoint())) return;
      throw new Error("The database is too busy to be copied. Try again.");
    } catch (error) {
      // A file can also disappear between being listed and being copied.
      if (tries === MAX_TRIES) throw error;
      await rm(copy, { recursive: true, force: true });
    }
  }
}

export async function onCopy<Result>(settings: Settings, work: (database: Database) => Promise<Result>) {
  await requireRoomFor(embeddedFolder(settings));
  await mkdir(copiesFolder(settings), { recursive: true });
  const scratch = await mkdtemp(join(copiesFolder(settings), "backup-"));
  try {
    const copy = join(scratch, "database");
    await copyInUse(embeddedFolder(settings), copy);
    const connection = await connectEmbedded(copy, WORKER_SCRIPT);
    return await work(createClient(connection)).finally(connection.close);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
