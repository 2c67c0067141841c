import { once } from "node:events";
import { Duplex } from "node:stream";
import { Worker } from "node:worker_threads";
import pg from "pg";
import { log } from "../log";
import type { Connection } from "./connection";

const TERMINATE = 0x58;
const UPKEEP_INTERVAL_MS = 5 * 60_000;
/** By autovacuum's rule. Requests wait for a vacuum, and one of every table takes longer as history grows. */
const WORN_TABLES = `SELECT relid::regclass::text AS name FROM pg_stat_all_tables JOIN pg_class ON oid = relid
  WHERE relkind = 'r' AND (greatest(n_dead_tup, n_mod_since_analyze) > 50 + reltuples / 10 OR age(relfrozenxid) > 2e8)`;

type Hear = (reply: Uint8Array) => void;
type Ask = (message: Buffer, hear: Hear) => void;

/** The worker answers in order, so it can be given the next query while this thread is busy with the last answer. */
function askerOf(worker: Worker): Ask {
  const waiting: Hear[] = [];
  worker.on("message", (reply) => waiting.shift()?.(reply));
  return (message, hear) => {
    waiting.push(hear);
    worker.postMessage(message);
  };
}

/** What `pg` takes for a socket. Speaking the wire protocol lets both databases share one driver, with no port open. */
function socketTo(ask: Ask) {
  const socket = new Duplex({
    read() {},
    writev(chunks, done) {
      const message = Buffer.concat(chunks.map(({ chunk }) => chunk));
      if (message[0] === TERMINATE) socket.push(null);
      else ask(message, (reply) => reply.length > 0 && socket.push(reply));
      done();
    },
  });
  const ignore = () => {};
  const connect = () => setImmediate(() => socket.emit("connect"));
  return Object.assign(socket, { connect, setNoDelay: ignore, setKeepAlive: ignore, ref: ignore, unref: ignore });
}

/** The caller must hold the data folder's lock: PGlite takes none. */
export async function connectEmbedded(folder: string, workerScript: string): Promise<Connection> {
  const worker = new Worker(workerScript, { workerData: folder });
  await once(worker, "message");
  worker.on("error", (error) => {
    log.fatal(error, "The embedded database has stopped. Start Countersign again: what was acknowledged is on disk.");
    process.exit(2);
  });

  const ask = askerOf(worker);
  const pool = new pg.Pool({
    stream: () => socketTo(ask),
    pipeline: true,
    user: "postgres",
    database: "postgres",
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });

  // PGlite has neither autovacuum nor a checkpointer.
  async function upkeep() {
    for (const { name } of (await pool.query(WORN_TABLES)).rows) await pool.query(`VACUUM (ANALYZE) ${name}`);
    await pool.query("CHECKPOINT");
  }
  const timer = setInterval(() => upkeep().catch((error) => log.error(error, "Vacuum failed.")), UPKEEP_INTERVAL_MS);

  return {
    pool,
    isShared: false,
    listen: async () => {},
    async close() {
      clearInterval(timer);
      await pool.end();
      worker.postMessage("close");
      await once(worker, "exit");
    },
  };
}
