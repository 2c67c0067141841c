import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { CheckoutConfig } from "@/connector/repositories/config";
import type { PartialConfig } from "../install/step";
import { isDaemonRunning, pidFile } from "./address";

export const logFile = (stateFolder: string) => join(stateFolder, "connector.log");

const STOP_WITHIN_MS = 3_000;
// The connector outlives its parent, so it must not inherit that parent's agent session or git repository.
const NOT_INHERITED =
  /^(CLAUDECODE$|CLAUDE_(PID|PROJECT_DIR|CODE_(SESSION|CHILD|MESSAGING|ENTRYPOINT))|GIT_(DIR|WORK_TREE|INDEX_FILE)$|COUNTERSIGN_)/;

/** Starts the connector in the background unless it is running. Resolves to whether it is serving. */
export async function ensureDaemon(config: CheckoutConfig): Promise<boolean> {
  if (await isDaemonRunning(config)) return true;
  const { folder, setup } = config;
  const env = { ...process.env };
  for (const name of Object.keys(env)) if (NOT_INHERITED.test(name)) delete env[name];
  const child = spawn(setup.node, [join(setup.dist, "main.js"), "connector", "--state-folder", folder], {
    cwd: dirname(folder),
    env,
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "ignore", openSync(logFile(folder), "w", 0o600), "ipc"],
  });
  const exited = once(child, "exit").then(([code]) => code === 0);
  const isServing = await Promise.race([once(child, "message").then(() => true), exited]).catch(() => false);
  if (child.connected) child.disconnect();
  child.unref();
  return isServing;
}

/** Removes the pid file and waits. Sends no signal, because the process id may have been reused. */
export async function stopDaemon(config: PartialConfig) {
  rmSync(pidFile(config.folder), { force: true });
  const until = Date.now() + STOP_WITHIN_MS;
  while (Date.now() < until && (await isDaemonRunning(config))) await sleep(20);
}
