import pg from "pg";
import { log } from "../log";
import type { Connection, Listener } from "./connection";

const RETRY_MS = 500;

export async function connectPostgres(connectionString: string): Promise<Connection> {
  const options = { connectionString, keepAlive: true };
  const pool = new pg.Pool({ ...options, pipeline: true, connectionTimeoutMillis: 30_000 });
  const clients = new Set<pg.Client>();
  const newClient = () => new pg.Client({ ...options, connectionTimeoutMillis: 10_000 }).on("error", () => {});
  let closed = false;

  // The pool drops a broken connection by itself, but an unhandled error event would end the process.
  pool.on("error", (error) => log.warn(error, "A database connection was lost."));
  pool.on("connect", (client) => client.on("error", () => {}));

  async function listen(listener: Listener) {
    const client = newClient();
    clients.add(client);
    client.on("notification", ({ payload }) => listener.onMessage(payload ?? ""));
    client.once("end", () => {
      clients.delete(client);
      // A failed attempt ends its client too, which schedules the next.
      setTimeout(() => closed || listen(listener).then(listener.onReconnect, () => {}), RETRY_MS).unref();
    });
    await client.connect();
    await client.query(`LISTEN ${client.escapeIdentifier(listener.channel)}`);
  }

  const probe = newClient();
  await probe.connect().catch((error) => {
    throw new Error(`Cannot reach the database in DATABASE_URL: ${error.message || error.code}`);
  });
  await probe.end();

  return {
    pool,
    name: `"${probe.database}" on ${probe.host}:${probe.port}`,
    isShared: true,
    listen,
    async close() {
      closed = true;
      await Promise.all([pool.end(), ...[...clients].map((client) => client.end())]);
    },
  };
}
