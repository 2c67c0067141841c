import { stopDaemon } from "@/connector/agents/daemon/control";
import { INSTALL_STEPS } from "@/connector/agents/install";
import { foldersToHook } from "@/connector/agents/install/hooked-folders";
import { hintedUrl } from "@/connector/agents/install/team-hint";
import { fetchWriteGateState, saveWriteGateState } from "@/connector/agents/write-gate/cache";
import { hookPolicyOf } from "@/connector/agents/write-gate/subscribe";
import type { Checkout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import { readConfig, type Setup, saveConfig } from "@/connector/repositories/config";
import { type Connection, serverUrlOf, stateFolderOf } from "@/connector/repositories/connection";
import { identify } from "@/connector/repositories/identify";
import { failedAs } from "@/connector/repositories/request";
import { isLoopback } from "@/lib/platform/loopback";
import { revokeToken } from "./disconnect";
import { setupFor } from "./new-config";
import { pair, type ShowCode } from "./pair";

const DEFAULT_URL = "http://localhost:4400";

interface ConnectOptions {
  address?: string;
  /** Says that `address` is the same server, and so may be sent the stored token. */
  moved?: boolean;
  waitLimit?: number;
  planMode?: boolean;
  commitHooks?: boolean;
  showCode: ShowCode;
  /** Called on a first connection, if `planMode` was not given. */
  offerPlanMode(): Promise<boolean>;
}

const whoami = (connection: Connection) =>
  createClient(connection).agent.whoami.query(undefined, { signal: AbortSignal.timeout(10_000) });

async function signIn(url: string, checkout: Checkout, earlier: Connection | undefined, showCode: ShowCode) {
  const given = process.env.COUNTERSIGN_TOKEN?.trim();
  const token = given || (earlier?.url === url && earlier.token);
  if (token) {
    try {
      return { connection: { url, token }, identity: await whoami({ url, token }) };
    } catch (error) {
      if (!failedAs("unauthorized", error)) throw error;
      if (given) throw new Error(`${url} does not accept COUNTERSIGN_TOKEN. Unset it to connect with a code.`);
    }
  }
  const connection = await pair(url, checkout, showCode);
  return { connection, identity: await whoami(connection) };
}

async function signInAfterMove(url: string, { token }: Connection) {
  const identity = await whoami({ url, token }).catch((error) => {
    if (!failedAs("unauthorized", error)) throw error;
    throw new Error(
      `${url} does not know this checkout. Restore the backup there first, or leave out --moved to pair again.`,
    );
  });
  return { connection: { url, token }, identity };
}

function explained(error: unknown, url: string) {
  const { hostname, port } = new URL(url);
  if (!failedAs("unreachable", error) || !isLoopback(url)) return error;
  return new Error(`${error.message}
"${hostname}" means the machine that this command runs on.
  If the server belongs here, start it: countersign serve
  Over SSH, forward its port: ssh -R ${port || 80}:localhost:${port || 80} HOST
  In a container or on another machine, start the server with --host and give its address: countersign connect URL`);
}

/** Pairs a checkout with a server and installs everything. Running it again keeps the token and the earlier choices. */
export async function connect(checkout: Checkout, options: ConnectOptions) {
  const folder = stateFolderOf(checkout);
  const earlier = readConfig(folder);
  if (options.moved && !options.address) throw new Error("Give the new address: countersign connect --moved URL");
  if (options.moved && !earlier) throw new Error("This repository is not connected yet. Leave out --moved.");
  const { worktree } = checkout;
  const url = serverUrlOf(
    options.address || process.env.COUNTERSIGN_URL || earlier?.connection.url || hintedUrl(worktree) || DEFAULT_URL,
  );
  const setup: Setup = {
    ...setupFor(checkout, earlier?.setup),
    ...(options.waitLimit !== undefined && { waitMs: options.waitLimit }),
    hookedFolders: await foldersToHook(checkout),
    hintedWorktree: earlier?.setup.hintedWorktree ?? (options.commitHooks ? worktree : undefined),
  };
  for (const step of INSTALL_STEPS) step.check?.({ folder, setup });

  await identify(checkout);
  const signingIn =
    options.moved && earlier
      ? signInAfterMove(url, earlier.connection)
      : signIn(url, checkout, earlier?.connection, options.showCode);
  const { connection, identity } = await signingIn.catch((error) => {
    throw explained(error, url);
  });
  const isOffered = !earlier && options.planMode === undefined;
  setup.planMode = isOffered ? (await options.offerPlanMode()) || undefined : (options.planMode ?? setup.planMode);
  const writeGateState = await fetchWriteGateState({ connection, folder });
  const config = { folder, connection, setup: { ...setup, ...hookPolicyOf(writeGateState) } };
  if (earlier) await stopDaemon(earlier);
  saveConfig(config);
  saveWriteGateState(config, writeGateState);
  const notes: string[] = [];
  for (const step of INSTALL_STEPS) notes.push(...(await step.install(config)));
  if (earlier && earlier.connection.token !== connection.token) await revokeToken(earlier.connection);
  return { config, identity, notes, isFirst: !earlier };
}
