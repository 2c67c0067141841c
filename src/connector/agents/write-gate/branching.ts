// Moves a plan to a new branch as soon as its own agent creates that branch, without waiting for the turn to end.

import { findCheckout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { isOutage } from "@/connector/repositories/request";
import { reportCurrentFootprint } from "@/connector/tasks/footprint/report";
import { mayMovePlanToBranch } from "@/lib/agents/write-gate/write-gate";
import type { HookInput } from "../hook/protocol";
import type { WriteGateCache } from "./cache";
import { type AskBranch, writerOnAnyBranch } from "./hold";

/** By session id: the worktree and branch that it was on before a command that may switch branches. */
const departures = new Map<string, { worktree: string; branch: string | null }>();

/** Call this for each tool call that the write gate allows. */
export async function noteBranching(
  config: CheckoutConfig,
  { state }: WriteGateCache,
  worktree: string,
  { session_id, tool_input }: HookInput,
  askBranch: AskBranch,
) {
  const command = `${tool_input?.command ?? ""}`;
  if (!state || !/\bgit\b/.test(command) || !/\s(?:switch|checkout|branch)\s/.test(command)) return;
  const writer = { ...writerOnAnyBranch(config, state, worktree, session_id), branch: await askBranch() };
  if (mayMovePlanToBranch(state, writer)) departures.set(session_id, { worktree, branch: writer.branch });
}

/** Whether the session has left for another branch, and the server does not know yet. */
export async function hasBranchedOff({ session_id }: HookInput, worktree: string, askBranch: AskBranch) {
  const departure = departures.get(session_id);
  return departure?.worktree === worktree && (await askBranch()) !== departure.branch;
}

export async function reportBranching(
  config: CheckoutConfig,
  cache: WriteGateCache,
  worktree: string,
  { session_id }: HookInput,
) {
  const checkout = findCheckout(worktree);
  try {
    if (checkout) await reportCurrentFootprint(createClient(config.connection), checkout);
  } catch (error) {
    if (isOutage(error)) return;
  }
  await cache.refresh();
  departures.delete(session_id);
}
