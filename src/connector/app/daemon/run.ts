// The connector: one process for each connected checkout.
import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isDaemonRunning, pidFile } from "@/connector/agents/daemon/address";
import { acknowledgeAll, callOf } from "@/connector/agents/hook/call";
import type { HookInput } from "@/connector/agents/hook/protocol";
import { saveWriteGateState, WriteGateCache } from "@/connector/agents/write-gate/cache";
import { checkToolCall } from "@/connector/agents/write-gate/check";
import { reportPauses } from "@/connector/agents/write-gate/pause";
import { hookPolicyOf, subscribeToWriteGate } from "@/connector/agents/write-gate/subscribe";
import { sendQueuedReports } from "@/connector/harness/refresh/outbox";
import { readIfPresent } from "@/connector/platform/files";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { enterStateFolder } from "@/connector/repositories/connection";
import { openLink } from "@/connector/repositories/link";
import { pollBranches } from "@/connector/tasks/poll-branches";
import type { WriteGateState } from "@/lib/agents/write-gate/write-gate";
import { afterTool } from "../hook/session";
import { attachCheckout } from "./attach";
import { listen } from "./listener";
import { pollSessions } from "./sessions";
import { startStandby } from "./standby";
import { setupUpdater } from "./update-setup";
import { watchBareWorktrees } from "./watch-worktrees";

const CHECK_EVERY_MS = 250;
const FIRST_STATE_MS = 500;

/** Resolves to true once the connector is serving, or to false if another one is already running. */
export async function runDaemon(config: CheckoutConfig, log: (message: string) => void, { inBackground = false } = {}) {
  const { folder, setup } = config;
  enterStateFolder(folder);
  const endIfReplaced = () =>
    (readIfPresent(pidFile(folder)) === `${process.pid}` && existsSync(setup.commonDir)) || process.exit(0);

  const updateSetup = setupUpdater(config, log);

  /** Called with each state that the server returns. */
  function onState(state: WriteGateState, isNew: boolean) {
    endIfReplaced();
    void reportPauses(config);
    try {
      if (isNew) saveWriteGateState(config, state);
      updateSetup(hookPolicyOf(state));
    } catch (error) {
      log((error as Error).message);
    }
  }

  const cache = new WriteGateCache(config, onState);
  async function answer(input: HookInput) {
    if (!input.hook_event_name.startsWith("PostToolUse")) return checkToolCall(config, cache, input);
    const call = callOf(config, input, Date.now());
    const { delivers, ...reply } = await afterTool(call);
    void acknowledgeAll(call, delivers);
    return reply;
  }

  // The port doubles as a lock, which the system releases however the process ends.
  const usual = await listen(folder, setup.port ?? 0, answer);
  if (!usual && (await isDaemonRunning(config))) return false;
  const port = usual ?? (await listen(folder, 0, answer));
  if (!port) throw new Error("The connector cannot listen on 127.0.0.1.");
  if (inBackground) startStandby(config, log);
  writeFileSync(pidFile(folder), `${process.pid}`);
  setInterval(endIfReplaced, CHECK_EVERY_MS);
  // The write gate fails closed, so an error in any other job must not end this process.
  process.on("unhandledRejection", (error) => log(`${error}`));
  updateSetup({ port });

  const link = openLink(config.connection);
  subscribeToWriteGate(cache, link);
  attachCheckout(config, link, log);
  pollSessions(config);
  pollBranches(config, link);
  link.on("projects", () => sendQueuedReports(config).catch((error) => log(error.message)));
  await Promise.all([Promise.race([cache.refresh(), sleep(FIRST_STATE_MS)]), watchBareWorktrees(config, log)]);
  return true;
}
