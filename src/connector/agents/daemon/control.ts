import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { configFolder } from "@/connector/repositories/connection";
import { commandFor, installLauncher, readInstallation } from "../install/launcher";
import { askDaemon, daemonStatus, pidFile } from "./address";

export const logFile = () => join(configFolder(), "connector.log");

const STOP_WITHIN_MS = 3_000;
// The connector outlives its parent, so it must not inherit that parent's agent session or git repository.
const NOT_INHERITED =
  /^(CLAUDECODE$|CLAUDE_(PID|PROJECT_DIR|PLUGIN_|CODE_(SESSION|CHILD|MESSAGING|ENTRYPOINT))|GIT_(DIR|WORK_TREE|INDEX_FILE)$|COUNTERSIGN_(?!CONFIG_FOLDER))/;

export const daemonCommand = () => commandFor("main.js", "connector", "--background");

/** Starts a connector in the background. It exits again if one is running. */
export function spawnDaemon(channel: "ipc" | "ignore" = "ignore") {
  // Hooks that an earlier release installed get here without a launcher.
  if (!readInstallation()) installLauncher();
  const env = { ...process.env };
  for (const name of Object.keys(env)) if (NOT_INHERITED.test(name)) delete env[name];
  const { command, args } = daemonCommand();
  return spawn(command, args, {
    cwd: configFolder(),
    env,
    detached: true,
    windowsHide: true,
    stdio: ["ignore", "ignore", openSync(logFile(), "w", 0o600), channel],
  });
}

/** Starts the connector unless it is running. Resolves to whether it is. */
export async function ensureDaemon(): Promise<boolean> {
  if (await daemonStatus()) return true;
  const child = spawnDaemon("ipc");
  const exited = once(child, "exit").then(async () => (await daemonStatus()) !== null);
  const isServing = await Promise.race([once(child, "message").then(() => true), exited]).catch(() => false);
  if (child.connected) child.disconnect();
  child.unref();
  return isServing;
}

/** Has a running connector read the list of checkouts again. Resolves to whether one answered. */
export const reloadDaemon = async () => (await askDaemon("/reload", "")) !== null;

/** Removes the pid file and waits. Sends no signal, because the process id may have been reused. */
export async function stopDaemon() {
  rmSync(pidFile(), { force: true });
  const until = Date.now() + STOP_WITHIN_MS;
  while (Date.now() < until && (await daemonStatus())) await sleep(20);
}
