// On Windows, Esc kills a waiting hook with no signal, so it cannot withdraw its review. It therefore records its wait,
// and the connector or a later hook withdraws the review for it.
import { rmSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { storedIn, writeStored } from "@/connector/platform/files";
import { isRunning } from "@/connector/platform/process";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { failedAs } from "@/connector/repositories/request";
import { type Submitted, withdrawInterrupted } from "@/connector/reviews/wait";
import { agentPid } from "../sessions/agent-pid";
import { type Dialog, forgetDialog } from "./dialogs";

interface Wait {
  file: string;
  review: Submitted;
  hookPid: number;
  agentPid: number;
  startedAt: number;
  dialog?: Dialog;
}

const folderOf = ({ folder }: CheckoutConfig) => join(folder, "waits");
const waitsOf = (config: CheckoutConfig) => storedIn<Wait>(folderOf(config)).map(({ value }) => value);

function forget({ file, dialog }: Wait) {
  rmSync(file, { force: true });
  if (dialog) forgetDialog(dialog);
}

/** Returns a function to call when the wait has ended. */
export function recordWait(config: CheckoutConfig, { id, digest }: Submitted, dialog?: Dialog) {
  // The review is wanted again, so an earlier Esc must not withdraw it.
  for (const wait of waitsOf(config)) if (wait.review.id === id && !isRunning(wait.hookPid)) forget(wait);
  const file = join(folderOf(config), `${id}-${process.pid}.json`);
  const processes = { hookPid: process.pid, agentPid: agentPid() };
  const wait: Wait = { file, review: { id, digest }, ...processes, startedAt: Date.now(), dialog };
  writeStored(file, wait);
  process.once("exit", () => forget(wait));
  return () => rmSync(file, { force: true });
}

/** Withdraws the review of each hook that was killed while its agent lives on. If the agent crashed too, it stays. */
export async function withdrawKilledWaits(config: CheckoutConfig) {
  for (const wait of waitsOf(config)) {
    // After a restart of the machine, the ids belong to other processes.
    const isSinceBoot = wait.startedAt > Date.now() - uptime() * 1000;
    if (isSinceBoot && isRunning(wait.hookPid)) continue;
    try {
      if (isSinceBoot && isRunning(wait.agentPid))
        await withdrawInterrupted(createClient(config.connection), wait.review);
    } catch (error) {
      if (failedAs("unreachable", error)) return;
    }
    forget(wait);
  }
}
