import { join } from "node:path";
import { packagePath } from "../package-root";
import type { Settings } from "../settings";
import type { Connection } from "./connection";
import { connectEmbedded } from "./embedded";
import { isUpToDate, migrate } from "./migrate";
import { connectPostgres } from "./postgres";

export const embeddedFolder = ({ dataDir }: Settings) => join(dataDir, "database");

/** Connects and migrates. For the embedded database, the caller holds the data folder's lock. */
export async function openDatabase(settings: Settings, { migrates = true } = {}): Promise<Connection> {
  const { databaseUrl } = settings;
  const connection = await (databaseUrl
    ? connectPostgres(databaseUrl)
    : connectEmbedded(embeddedFolder(settings), packagePath("dist/embedded-worker.js")));
  if (!(await isUpToDate(connection.pool)) && migrates) await migrate(connection.pool);
  return connection;
}
