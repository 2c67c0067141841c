// The lock on the embedded database's folder is a listening socket inside it. The system releases it however the
// process ends, and keeps it while the machine sleeps. Commands also use it to reach the server that holds the
// database.
import { once } from "node:events";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { namedPipeFor } from "@/lib/platform/os";

const SOCKET = "server.sock";

/** A socket's path may have only about 100 bytes, so the folder is reached through a short link. */
async function withAddress<Result>(folder: string, use: (address: string) => Promise<Result>): Promise<Result> {
  const pipe = namedPipeFor(folder);
  if (pipe) return use(pipe);
  const scratch = mkdtempSync("/tmp/countersign-");
  try {
    symlinkSync(folder, join(scratch, "data"));
    return await use(join(scratch, "data", SOCKET));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

async function dial(address: string): Promise<Socket | null> {
  const socket = connect({ path: address, allowHalfOpen: true });
  try {
    await once(socket, "connect");
    return socket;
  } catch (error) {
    if (["ENOENT", "ECONNREFUSED"].includes((error as NodeJS.ErrnoException).code ?? "")) return null;
    throw error;
  }
}

/** Returns the lock, or else a connection to the process that holds it. */
export async function lockFolder(folder: string): Promise<{ lock: Server } | { holder: Socket }> {
  // Keeps two processes that start together from both replacing a dead server's socket.
  const release = await lockfile.lock(folder, {
    lockfilePath: join(folder, "starting.lock"),
    stale: 5_000,
    retries: { retries: 200, minTimeout: 50, maxTimeout: 50 },
  });
  try {
    return await withAddress(folder, async (address) => {
      const holder = await dial(address);
      if (holder) return { holder };
      rmSync(join(folder, SOCKET), { force: true });
      const lock = createServer({ allowHalfOpen: true }, (socket) => socket.on("error", () => {})).listen(address);
      await once(lock, "listening");
      return { lock };
    });
  } finally {
    await release();
  }
}
