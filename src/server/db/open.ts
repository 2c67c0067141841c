import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { packagePath } from "../package-root";
import type { Settings } from "../settings";
import type { Connection } from "./connection";
import { connectEmbedded } from "./embedded";
import { isUpToDate, migrate } from "./migrate";
import { connectPostgres } from "./postgres";

// By default V8 optimises much of Postgres's and Prisma's WebAssembly while they start, at a cost of 40 MB and half a
// second of CPU. This leaves it to the functions that stay hot.
setFlagsFromString("--wasm-tiering-budget=300000000");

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
