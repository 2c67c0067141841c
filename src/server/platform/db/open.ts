import { rmSync } from "node:fs";
import { packagePath } from "../package-root";
import type { Settings } from "../settings";
import type { Connection } from "./connection";
import { connectEmbedded } from "./embedded";
import { copiesFolder, embeddedFolder, requireOpenable } from "./embedded-folder";
import { inspectSchema, migrate } from "./migrate";
import { connectPostgres } from "./postgres";

export const WORKER_SCRIPT = packagePath("dist/embedded-worker.js");

export const noDatabase = ({ dataDir, databaseUrl }: Settings) =>
  new Error(
    `There is no database of Countersign's in ${databaseUrl ? "DATABASE_URL" : dataDir}. Give the server's --data-dir or DATABASE_URL.`,
  );

function connect(settings: Settings) {
  if (settings.databaseUrl) return connectPostgres(settings.databaseUrl);
  requireOpenable(embeddedFolder(settings));
  // A backup copy left by a killed server would keep text that is erased later.
  rmSync(copiesFolder(settings), { recursive: true, force: true });
  return connectEmbedded(embeddedFolder(settings), WORKER_SCRIPT);
}

export async function upgradeSchema(connection: Connection) {
  // Imported lazily, since it pulls in much of the server.
  const { olderServerError, RUNNING_SERVERS } = await import("./served");
  const isServed = (await connection.pool.query(RUNNING_SERVERS)).rowCount !== 0;
  // Read second, because the running server may be of this release, and have migrated just now.
  if ((await inspectSchema(connection)).isUpToDate) return;
  if (isServed) throw olderServerError();
  await migrate(connection.pool);
}

/** Connects and migrates. For the embedded database, the caller holds the data folder's lock. */
export async function openDatabase(settings: Settings, { migrates = true, creates = true } = {}): Promise<Connection> {
  const connection = await connect(settings);
  try {
    const schema = await inspectSchema(connection);
    if (schema.isNew && !creates) throw noDatabase(settings);
    if (!schema.isUpToDate && migrates) await upgradeSchema(connection);
    return connection;
  } catch (error) {
    await connection.close();
    throw error;
  }
}
