import { recallMachine } from "@/connector/repositories/identify";
import type { Site } from "@/connector/repositories/setup";
import { isDaemonRunning } from "../daemon/address";
import { fetchGateState, readGateState } from "./cache";
import { describeHold } from "./check";
import { holdIn } from "./hold";
import { activePause } from "./pause";

/** The write gate's state for a session in this worktree that has no plan of its own. */
export async function gateStatus(site: Site, worktree: string) {
  const [heard, connectorRunning] = await Promise.all([
    fetchGateState(site).catch(() => null),
    isDaemonRunning(site),
    recallMachine(site),
  ]);
  const known = heard ?? readGateState(site);
  const status = (state: "off" | "paused" | "holding" | "open", reason: string) => ({
    state,
    reason,
    serverReached: heard !== null,
    connectorRunning,
  });

  if (known && !known.gated) return status("off", "The project's policy lets you approve your agents' plans alone.");
  const pause = activePause(site);
  if (pause) return status("paused", `Until ${new Date(pause.until).toLocaleString()}: ${pause.reason}`);
  const hold = await holdIn(site, known, worktree);
  return hold
    ? status("holding", describeHold(site, hold))
    : status("open", "No unapproved plan is holding writes in this worktree.");
}
