import { managedPolicy } from "@/connector/agents/adapters/claude/managed-settings";
import { obstacleToPlugin, pluginFolder } from "@/connector/agents/adapters/claude/plugin";
import { findProgram } from "@/connector/agents/claude-program";
import { daemonStatus } from "@/connector/agents/daemon/address";
import { ensureDaemon, logFile, reloadDaemon, stopDaemon } from "@/connector/agents/daemon/control";
import { INSTALL_STEPS } from "@/connector/agents/install";
import { foldersToHook } from "@/connector/agents/install/hooked-folders";
import { installLauncher } from "@/connector/agents/install/launcher";
import type { Agree } from "@/connector/agents/install/step";
import { hintedUrl } from "@/connector/agents/install/team-hint";
import { fetchWriteGateState, hookPolicyOf, saveWriteGateState } from "@/connector/agents/write-gate/cache";
import type { Checkout } from "@/connector/repositories/checkout";
import { allConfigs, hasHooks, readConfig, type Setup, saveConfig } from "@/connector/repositories/config";
import { serverUrlOf, stateFolderOf } from "@/connector/repositories/connection";
import { identify } from "@/connector/repositories/identify";
import { failedAs } from "@/connector/repositories/request";
import { rememberSharing } from "@/connector/repositories/sharing";
import { MAKE_IDS } from "@/lib/agents/makes";
import { isLoopback } from "@/lib/platform/loopback";
import { networkVariablesOf } from "@/lib/platform/proxy/variables";
import { setupFor } from "./new-config";
import { type SignInOptions, signIn, signInAfterMove, signOut, updateSharers } from "./sign-in";

const DEFAULT_URL = "http://localhost:4400";

interface ConnectOptions extends SignInOptions {
  address?: string;
  /** Says that `address` is the same server, and so may be sent the stored token. */
  moved?: boolean;
  waitLimit?: number;
  planMode?: boolean;
  commitHooks?: boolean;
  /** Whether the checkout shares its agents' messages. Undefined leaves that open. */
  chooseSharing(earlier: { shares?: boolean; isNew: boolean }): Promise<boolean | undefined>;
  agree: Agree;
  /** Called on a first connection, if `planMode` was not given. */
  offerPlanMode(): Promise<boolean>;
}

/** The server of this user's other checkouts, if they all have the same one. */
function usualUrl() {
  const urls = new Set(allConfigs().map(({ connection }) => connection.url));
  return urls.size === 1 ? [...urls][0] : undefined;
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

async function startConnector(isRestart: boolean) {
  const network = (await daemonStatus())?.network;
  const lacksProxy = Object.entries(networkVariablesOf(process.env)).some(([name, value]) => network?.[name] !== value);
  if (isRestart || lacksProxy) await stopDaemon();
  if (!(await reloadDaemon()) && !(await ensureDaemon()))
    throw new Error(`The connector did not start. ${logFile()} says why.`);
}

/** Pairs a checkout with a server and installs everything. Running it again keeps the token and the earlier choices. */
export async function connect(checkout: Checkout, options: ConnectOptions) {
  const folder = stateFolderOf(checkout);
  const earlier = readConfig(folder);
  if (options.moved && !options.address) throw new Error("Give the new address: countersign connect --moved URL");
  if (options.moved && !earlier) throw new Error("This repository is not connected yet. Leave out --moved.");
  const { worktree } = checkout;
  const given = options.address || process.env.COUNTERSIGN_URL;
  const url = serverUrlOf(given || earlier?.connection.url || hintedUrl(worktree) || usualUrl() || DEFAULT_URL);
  // Sessions that are running need the checkout's own hooks, so the connector removes those later.
  const keepsOwnHooks = earlier && hasHooks(earlier.setup) && !earlier.setup.usesPlugin;
  const setup: Setup = {
    ...setupFor(checkout, earlier?.setup),
    ...(options.waitLimit !== undefined && { waitMs: options.waitLimit }),
    hookedFolders: await foldersToHook(checkout),
    usesPlugin: !keepsOwnHooks && !obstacleToPlugin(),
    hintedWorktree: earlier?.setup.hintedWorktree ?? (options.commitHooks ? worktree : undefined),
  };
  for (const step of INSTALL_STEPS) step.check?.({ folder, setup });

  await identify(checkout);
  const signingIn =
    options.moved && earlier ? signInAfterMove(url, earlier.connection) : signIn(url, checkout, earlier, options);
  const { connection, identity } = await signingIn.catch((error) => {
    throw explained(error, url);
  });
  // Consent for one project does not carry over to another.
  const isSameProject = (earlier?.setup.projectId ?? identity.project.id) === identity.project.id;
  setup.shares = await options.chooseSharing({ shares: setup.shares && (isSameProject || undefined), isNew: !earlier });
  rememberSharing(checkout, setup.shares);
  const isOffered = !earlier && options.planMode === undefined;
  setup.planMode = isOffered ? (await options.offerPlanMode()) || undefined : (options.planMode ?? setup.planMode);
  const writeGateState = await fetchWriteGateState({ connection, folder });
  const config = {
    folder,
    connection,
    setup: { ...setup, projectId: identity.project.id, ...hookPolicyOf(writeGateState) },
  };
  const isOtherClient = installLauncher();
  saveWriteGateState(config, writeGateState);
  saveConfig(config);
  if (earlier) await updateSharers(earlier, config);
  const notes: string[] = [];
  for (const step of INSTALL_STEPS) notes.push(...(await step.install(config, options.agree)));
  // A further checkout joins the running connector. Connecting one again restarts it, with this terminal's environment.
  await startConnector(isOtherClient || !!earlier);
  if (earlier && earlier.connection.token !== connection.token) await signOut(folder, earlier.connection);

  const { silencesHooks, limitsHttpHooks, unknown } = managedPolicy(pluginFolder());
  if (limitsHttpHooks) notes.push(limitsHttpHooks);
  if (unknown) notes.push(`Warning: ${unknown}`);
  if (silencesHooks) notes.push(`Warning: ${silencesHooks.message} ${silencesHooks.remedy}`);
  const installed = MAKE_IDS.filter((make) => findProgram(make, process.env.PATH, { outside: setup.root }));
  const usesClaude = installed.length === 0 || installed.includes("claude");
  return { config, identity, notes, isFirst: !earlier, hooksWork: !silencesHooks, usesClaude };
}
