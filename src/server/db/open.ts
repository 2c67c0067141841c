import { rmSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../package-root";
import type { Settings } from "../settings";
import type { Connection } from "./connection";
import { connectEmbedded } from "./embedded";
import { isUpToDate, migrate } from "./migrate";
import { connectPostgres } from "./postgres";

export const embeddedFolder = ({ dataDir }: Settings) => join(dataDir, "database");
/** Holds a copy while a backup is made. */
export const copiesFolder = ({ dataDir }: Settings) => join(dataDir, "copies");
export const WORKER_SCRIPT = packagePath("dist/embedded-worker.js");

/** Connects and migrates. For the embedded database, the caller holds the data folder's lock. */
export async function openDatabase(settings: Settings, { migrates = true } = {}): Promise<Connection> {
  const { databaseUrl } = settings;
  // One that a killed server left would outlast erasures.
  if (!databaseUrl) rmSync(copiesFolder(settings), { recursive: true, force: true });
  const connection = await (databaseUrl
    ? connectPostgres(databaseUrl)
    : connectEmbedded(embeddedFolder(settings), WORKER_SCRIPT));
  if (!(await isUpToDate(connection.pool)) && migrates) await migrate(connection.pool);
  return connection;
}
