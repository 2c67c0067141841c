import { join } from "node:path";
import type { Settings } from "../settings";
import type { Connection } from "./connection";
import { connectEmbedded } from "./embedded";
import { migrate } from "./migrate";
import { connectPostgres } from "./postgres";

/** Connects and migrates. For the embedded database, the caller holds the data folder's lock. */
export async function openDatabase({ databaseUrl, dataDir }: Settings): Promise<Connection> {
  const connection = await (databaseUrl ? connectPostgres(databaseUrl) : connectEmbedded(join(dataDir, "database")));
  await migrate(connection.pool);
  return connection;
}
