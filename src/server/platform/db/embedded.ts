import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { Duplex } from "node:stream";
import { Worker } from "node:worker_threads";
import pg from "pg";
import { log } from "../log";
import type { Connection } from "./connection";
import { damaged, diskFull, hasRoom } from "./faults";

const TERMINATE = 0x58;
/** Postgres allocates a write-ahead log segment at once, and frees it again if the disk cannot hold all of it. */
const LOG_SEGMENT_BYTES = 2 ** 24;
const VACUUM_INTERVAL_MS = 5 * 60_000;
/**
 * Autovacuum's thresholds. Requests wait for a vacuum, and vacuuming every table would take longer as history grows.
 */
const TABLES_TO_VACUUM = `SELECT relid::regclass::text AS name FROM pg_stat_all_tables JOIN pg_class ON oid = relid
  WHERE relkind = 'r' AND (greatest(n_dead_tup, n_mod_since_analyze) > 50 + reltuples / 10 OR age(relfrozenxid) > 2e8)`;

type OnReply = (reply: Uint8Array) => void;
type Send = (message: Buffer, onReply: OnReply) => void;

/** The worker answers in order, so it can be given the next query while this thread is busy with the last answer. */
function senderTo(worker: Worker): Send {
  const waiting: OnReply[] = [];
  worker.on("message", (reply) => reply instanceof Uint8Array && waiting.shift()?.(reply));
  return (message, onReply) => {
    waiting.push(onReply);
    worker.postMessage(message);
  };
}

/** A fake socket for `pg`. Speaking the wire protocol lets both databases share one driver, with no port open. */
function socketTo(send: Send) {
  const socket = new Duplex({
    read() {},
    writev(chunks, done) {
      const message = Buffer.concat(chunks.map(({ chunk }) => chunk));
      if (message[0] === TERMINATE) socket.push(null);
      else send(message, (reply) => reply.length > 0 && socket.push(reply));
      done();
    },
  });
  const ignore = () => {};
  const connect = () => setImmediate(() => socket.emit("connect"));
  return Object.assign(socket, { connect, setNoDelay: ignore, setKeepAlive: ignore, ref: ignore, unref: ignore });
}

function explainStop(folder: string, cause: string, wasRunning: boolean) {
  // When a new database cannot be made, PGlite may give no reason.
  const couldNotBeMade = !existsSync(folder) && !hasRoom(dirname(folder), LOG_SEGMENT_BYTES);
  if (couldNotBeMade || /no space left|quota/i.test(cause)) return diskFull(folder);
  const summary = cause.replace(/\n[\s\S]*/, "").slice(0, 200);
  if (/permission denied|read-only|not permitted/i.test(cause)) {
    return new Error(`Cannot use ${folder} (${summary}). Let the server's user read and write all of it.`);
  }
  if (!wasRunning) return damaged(folder, summary);
  return new Error(`The embedded database has stopped (${summary}). Start again: what was acknowledged is on disk.`);
}

/** The caller must hold the data folder's lock: PGlite takes none. */
export async function connectEmbedded(folder: string, workerScript: string): Promise<Connection> {
  const worker = new Worker(workerScript, { workerData: folder });
  let isReady = false;
  let failure: Error | undefined;
  const sockets = new Set<Duplex>();
  const stopped = new Promise<Error>((resolve) => {
    function stop(cause: string) {
      failure ??= explainStop(folder, cause, isReady);
      resolve(failure);
      for (const socket of sockets) socket.destroy(failure);
    }
    worker.on("message", ({ cause }) => cause && stop(cause)).on("error", ({ message }) => stop(message));
  });
  const exited = new Promise((resolve) => worker.once("exit", resolve));
  await Promise.race([stopped, new Promise((resolve) => worker.once("message", resolve))]);
  if (failure) throw failure;
  isReady = true;

  const send = senderTo(worker);
  const pool = new pg.Pool({
    stream() {
      const socket = socketTo(send).once("close", () => sockets.delete(socket));
      sockets.add(socket);
      if (failure) setImmediate(() => socket.destroy(failure));
      return socket;
    },
    pipeline: true,
    user: "postgres",
    database: "postgres",
    ssl: false,
    max: 1,
    idleTimeoutMillis: 0,
  });
  // An unhandled error event would end the process before `stopped` reports the cause.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));

  // PGlite has neither autovacuum nor a checkpointer.
  async function vacuum() {
    for (const { name } of (await pool.query(TABLES_TO_VACUUM)).rows) await pool.query(`VACUUM (ANALYZE) ${name}`);
    await pool.query("CHECKPOINT");
  }
  const timer = setInterval(() => vacuum().catch((error) => log.error(error, "Vacuum failed.")), VACUUM_INTERVAL_MS);

  return {
    pool,
    name: folder,
    isShared: false,
    stopped,
    listen: async () => {},
    async close() {
      clearInterval(timer);
      await Promise.race([pool.end(), stopped]);
      worker.postMessage("close");
      await exited;
      if (failure) throw failure;
    },
  };
}
