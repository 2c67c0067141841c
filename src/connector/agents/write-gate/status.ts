import type { CheckoutConfig } from "@/connector/repositories/config";
import { tryRecallMachineName } from "@/connector/repositories/identify";
import { isServed } from "../daemon/address";
import { fetchWriteGateState, readWriteGateState } from "./cache";
import { describeHold } from "./check";
import { holdIn } from "./hold";
import { activePause } from "./pause";

/** The write gate's state for a session in this worktree that has no plan of its own. */
export async function writeGateStatus(config: CheckoutConfig, worktree: string) {
  const [fetched, connectorRunning] = await Promise.all([
    fetchWriteGateState(config).catch(() => null),
    isServed(config),
    tryRecallMachineName(config),
  ]);
  const known = fetched ?? readWriteGateState(config);
  const status = (state: "off" | "paused" | "holding" | "open", reason: string) => ({
    state,
    reason,
    serverReached: fetched !== null,
    connectorRunning,
  });

  if (known && !known.gated) return status("off", "The project's policy lets you approve your agents' plans alone.");
  const pause = activePause(config);
  if (pause) return status("paused", `Until ${new Date(pause.until).toLocaleString()}: ${pause.reason}`);
  const hold = await holdIn(config, known, worktree);
  return hold
    ? status("holding", describeHold(config, hold))
    : status("open", "No unapproved plan is holding writes in this worktree.");
}
