// Runs PGlite, which blocks its thread for as long as a query takes.
import { on } from "node:events";
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync } from "node:fs";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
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
  // Windows cannot open a folder, and needs no sync of one.
  if (process.platform === "win32") return;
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
const open = (folder: string) => PGlite.create({ fs: new DurableFs(folder), startParams });

/** The folder gets its name only once it is whole, so that a first start can be interrupted. */
async function create(folder: string) {
  const unfinished = `${folder}.new`;
  rmSync(unfinished, { recursive: true, force: true });
  await (await open(unfinished)).close();
  renameSync(unfinished, folder);
}

optimiseWasmLater();
const port = parentPort as MessagePort;
if (!existsSync(workerData)) await create(workerData);
const database = await open(workerData);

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
