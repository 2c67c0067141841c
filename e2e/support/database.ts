import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import type { TestServer } from "./server";

/** As an operator with a database client would, while the server is stopped. */
export async function runSql(server: TestServer, statements: string) {
  const { dataDir, env } = server;
  server.isAltered = true;
  if (!env.DATABASE_URL) {
    const database = await PGlite.create(join(dataDir, "database"));
    return database.exec(statements).finally(() => database.close());
  }
  const client = new pg.Client(env.DATABASE_URL);
  await client.connect();
  return client.query(statements).finally(() => client.end());
}
