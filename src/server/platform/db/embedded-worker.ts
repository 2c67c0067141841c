// Runs PGlite, which blocks its thread for as long as a query takes.
import { on } from "node:events";
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { canSyncFolders } from "@/lib/platform/os";
import { optimiseWasmLater } from "./wasm";

interface EmscriptenStream {
  nfd?: number;
  node: unknown;
}

interface EmscriptenNodeFs {
  stream_ops: { fsync(stream: EmscriptenStream): number };
  realPath(node: unknown): string;
}

function syncFolder(path: string) {
  if (!canSyncFolders()) return;
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** PGlite's own file system accepts Postgres's fsync calls and does nothing. This one passes them to the disk. */
class DurableFs extends NodeFS {
  override async init(...options: Parameters<NodeFS["init"]>) {
    const { emscriptenOpts } = await super.init(...options);
    emscriptenOpts.preRun?.push((module) => {
      const nodeFs = (module as unknown as { NODEFS: EmscriptenNodeFs }).NODEFS;
      nodeFs.stream_ops.fsync = (stream) => {
        if (stream.nfd === undefined) syncFolder(nodeFs.realPath(stream.node));
        else fsyncSync(stream.nfd);
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

const withoutFsyncOff = PGlite.defaultStartParams.filter((parameter) => parameter !== "-F");
const startParams = [...withoutFsyncOff, "-c", "fsync=on", "-c", "wal_sync_method=fsync"];
const port = parentPort as MessagePort;

/** Postgres's PANIC or FATAL message, which PGlite leaves out of its errors. */
let fatalMessage: string | undefined;
function onStderr(line: string) {
  fatalMessage ??= line.match(/\b(?:PANIC|FATAL):\s+(.*)/)?.[1];
  return false;
}

/** Ends this thread only. */
function stop(error: unknown): never {
  port.postMessage({ cause: fatalMessage ?? (error as Error).message ?? "no reason given" });
  process.exit(1);
}

function open(folder: string) {
  // The data folder's lock replaces this file. Left empty by a full disk, the file would prevent every start.
  rmSync(join(folder, "postmaster.pid"), { force: true });
  return PGlite.create({ fs: new DurableFs(folder), startParams, onStderr });
}

/** The exit status with which Postgres unwinds from an ordinary SQL error. */
const LONGJMP = 100;

/** PGlite ignores a crash of Postgres, and then spins for ever or answers each query with no rows. */
function stopOnCrash({ Module: postgres }: PGlite) {
  const step = postgres._PostgresMainLoopOnce;
  postgres._PostgresMainLoopOnce = () => {
    fatalMessage = undefined;
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status === LONGJMP) throw error;
      stop(error);
    }
  };
}

/**
 * Builds the database in a temporary folder and renames it, so that an interrupted first start leaves nothing broken.
 */
async function create(folder: string) {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await open(unfinished)).close();
  // `close` swallows errors.
  if (fatalMessage) throw new Error(fatalMessage);
  renameSync(unfinished, folder);
}

optimiseWasmLater();
if (!existsSync(workerData)) await create(workerData).catch(stop);
const database = await open(workerData).catch(stop);
stopOnCrash(database);

/** Only a connection's start-up message begins with a zero byte. */
const startsConnection = (message: Uint8Array) => message[0] === 0;

port.postMessage("ready");
for await (const [message] of on(port, "message") as AsyncIterable<[Uint8Array | "close"]>) {
  if (message === "close") break;
  if (startsConnection(message)) {
    if (database.isInTransaction()) await database.exec("ROLLBACK");
    await database.exec("DISCARD ALL");
  }
  const reply: Buffer[] = [];
  await database.runExclusive(() =>
    database.execProtocolRawStream(message, { onRawData: (bytes) => reply.push(Buffer.from(bytes)) }),
  );
  port.postMessage(Buffer.concat(reply));
}
await database.close();
port.close();
