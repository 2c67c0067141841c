// The connector listens on a socket in the configuration folder, which no other user and no web page can reach.
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { configFolder } from "@/connector/repositories/connection";
import { namedPipeFor } from "@/lib/platform/os";

const SOCKET = "connector.sock";
const MAX_SOCKET_PATH_BYTES = 100;

export const socketFile = () => join(configFolder(), SOCKET);

/** Holds the connector's process id. A connector exits if the file names another process. */
export const pidFile = () => join(configFolder(), "connector.pid");

/** `open` must use the address at once, because a path that is too long for a socket is given from its own folder. */
export function withAddress<Result>(open: (address: string) => Result): Result {
  const pipe = namedPipeFor(configFolder());
  if (pipe || Buffer.byteLength(socketFile()) <= MAX_SOCKET_PATH_BYTES) return open(pipe ?? socketFile());
  const earlier = process.cwd();
  process.chdir(configFolder());
  try {
    return open(SOCKET);
  } finally {
    process.chdir(earlier);
  }
}

/** Resolves to null if no connector answers. */
export async function askDaemon<Answer>(path: string, body?: string): Promise<Answer | null> {
  try {
    const sending = request({
      path,
      method: body === undefined ? "GET" : "POST",
      createConnection: () => withAddress((address) => connect(address)),
      signal: AbortSignal.timeout(5_000),
    });
    const [response] = (await once(sending.end(body), "response")) as [IncomingMessage];
    return response.statusCode === 200 ? ((await json(response)) as Answer) : null;
  } catch {
    return null;
  }
}

export interface DaemonStatus {
  /** The state folders of the checkouts that it serves. */
  folders: string[];
  /** Those of them whose server it cannot reach. */
  cutOff: string[];
  /** The proxy and certificate variables that it started with. */
  network: Record<string, string>;
}

/** Null if the connector is not running. */
export const daemonStatus = () => askDaemon<DaemonStatus>("/status");

export const isServed = async ({ folder }: { folder: string }) =>
  (await daemonStatus())?.folders.includes(folder) ?? false;
