// `countersign connector`, as a person or a service manager runs it.
import { existsSync } from "node:fs";
import { isServed } from "@/connector/agents/daemon/address";
import { ensureDaemon, reloadDaemon } from "@/connector/agents/daemon/control";
import { isRunning } from "@/connector/platform/process";
import type { Checkout } from "@/connector/repositories/checkout";
import { hasHooks, readConfig, saveConfig } from "@/connector/repositories/config";
import { connectionFile, requireConnection, stateFolderOf } from "@/connector/repositories/connection";
import { nameMachine } from "@/connector/repositories/machine";
import { setupFor } from "../new-config";
import { runDaemon } from "./run";

const CHECK_EVERY_MS = 1_000;

/**
 * Resolves to false if the checkout is served already. One that is not connected uses COUNTERSIGN_URL and
 * COUNTERSIGN_TOKEN, gets no hooks, and is served for as long as this process runs.
 */
export async function serveInForeground(checkout: Checkout, log: (message: string) => void): Promise<boolean> {
  const folder = stateFolderOf(checkout);
  const earlier = readConfig(folder);
  if (earlier && hasHooks(earlier.setup)) return runDaemon(log);
  const connection = requireConnection(checkout);
  if (earlier?.setup.foregroundPid && isRunning(earlier.setup.foregroundPid) && (await isServed({ folder })))
    return false;
  if (!earlier) nameMachine(folder);
  saveConfig({ folder, connection, setup: { ...setupFor(checkout, earlier?.setup), foregroundPid: process.pid } });
  if (await runDaemon(log)) return true;
  await reloadDaemon();
  // The other connector does the work, and may be stopped for reasons of its own.
  setInterval(() => (existsSync(connectionFile(folder)) ? ensureDaemon() : process.exit(0)), CHECK_EVERY_MS);
  return true;
}
