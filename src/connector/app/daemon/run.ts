// The connector: one process for each connected checkout.
import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { isDaemonRunning, pidFile } from "@/connector/agents/daemon/address";
import { acknowledgeAll, callOf } from "@/connector/agents/hook/call";
import type { HookInput } from "@/connector/agents/hook/protocol";
import { GateCache, saveGateState } from "@/connector/agents/write-gate/cache";
import { checkToolCall } from "@/connector/agents/write-gate/check";
import { followGate, hookPolicyOf } from "@/connector/agents/write-gate/follow";
import { reportPauses } from "@/connector/agents/write-gate/pause";
import { sendKeptFacts } from "@/connector/harness/refresh/outbox";
import { readIfPresent } from "@/connector/platform/files";
import { enterStateFolder } from "@/connector/repositories/connection";
import { openLink } from "@/connector/repositories/link";
import type { Site } from "@/connector/repositories/setup";
import { followBranches } from "@/connector/tasks/follow";
import type { WriteGateState } from "@/lib/agents/write-gate/write-gate";
import { afterTool } from "../hook/session";
import { attachCheckout } from "./attach";
import { followSetup } from "./follow-setup";
import { followWorktrees } from "./follow-worktrees";
import { listen } from "./listener";
import { followSessions } from "./sessions";
import { startStandby } from "./standby";

const CHECK_EVERY_MS = 250;
const FIRST_NEWS_MS = 500;

/** Resolves to true once the connector is serving, or to false if another one is already running. */
export async function runDaemon(site: Site, log: (message: string) => void, { inBackground = false } = {}) {
  const { folder, setup } = site;
  enterStateFolder(folder);
  const endIfReplaced = () =>
    (readIfPresent(pidFile(folder)) === `${process.pid}` && existsSync(setup.commonDir)) || process.exit(0);

  const updateSetup = followSetup(site, log);

  /** Called with each state that the server returns. */
  function keep(state: WriteGateState, isNew: boolean) {
    endIfReplaced();
    void reportPauses(site);
    try {
      if (isNew) saveGateState(site, state);
      updateSetup(hookPolicyOf(state));
    } catch (error) {
      log((error as Error).message);
    }
  }

  const cache = new GateCache(site, keep);
  async function answer(input: HookInput) {
    if (!input.hook_event_name.startsWith("PostToolUse")) return checkToolCall(site, cache, input);
    const call = callOf(site, input, Date.now());
    const { delivers, ...reply } = await afterTool(call);
    void acknowledgeAll(call, delivers);
    return reply;
  }

  // The port doubles as a lock, which the system releases however the process ends.
  const usual = await listen(folder, setup.port ?? 0, answer);
  if (!usual && (await isDaemonRunning(site))) return false;
  const port = usual ?? (await listen(folder, 0, answer));
  if (!port) throw new Error("The connector cannot listen on 127.0.0.1.");
  if (inBackground) startStandby(site, log);
  writeFileSync(pidFile(folder), `${process.pid}`);
  setInterval(endIfReplaced, CHECK_EVERY_MS);
  // The write gate fails closed, so an error in any other job must not end this process.
  process.on("unhandledRejection", (error) => log(`${error}`));
  updateSetup({ port });

  const link = openLink(site.connection);
  followGate(cache, link);
  attachCheckout(site, link, log);
  followSessions(site);
  followBranches(site, link);
  link.on("projects", () => sendKeptFacts(site).catch((error) => log(error.message)));
  await Promise.all([Promise.race([cache.refresh(), pause(FIRST_NEWS_MS)]), followWorktrees(site, log)]);
  return true;
}
