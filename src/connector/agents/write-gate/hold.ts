import { interruptedBranchOf, renamesIn } from "@/connector/repositories/branch";
import { findCheckout } from "@/connector/repositories/checkout";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { isNamed, machineOf } from "@/connector/repositories/machine";
import { type Hold, holdOn, type WriteGateState, type Writer } from "@/lib/agents/write-gate/write-gate";
import { sessionKeyOf, worktreeKeyOf } from "@/lib/reviews/keys";

export function writerIn(
  { folder }: CheckoutConfig,
  { userId }: WriteGateState,
  worktree: string,
  sessionId?: string,
): Writer {
  const { name, formerNames } = machineOf(folder);
  return {
    sessionKey: sessionId && sessionKeyOf(userId, sessionId),
    worktreeKeys: [name, ...formerNames].map((machine) => worktreeKeyOf(userId, { machine, worktree })),
    mayHaveOtherNames: !isNamed(folder),
    branch: findCheckout(worktree)?.branch ?? null,
    renames: [],
    now: Date.now(),
  };
}

export async function holdIn(
  config: CheckoutConfig,
  state: WriteGateState | null,
  worktree: string,
  sessionId?: string,
): Promise<Hold | null> {
  if (!state) return { reason: "The project's policy is not known, and the server cannot be reached." };
  const writer = writerIn(config, state, worktree, sessionId);
  const hold = holdOn(state, writer);
  if (!hold?.isOtherBranch) return hold;
  // Run git only here, so that calls on the plan's own branch stay fast.
  const [renames, branch] = await Promise.all([
    renamesIn(worktree),
    writer.branch ?? interruptedBranchOf(worktree).catch(() => null),
  ]);
  return holdOn(state, { ...writer, branch, renames });
}
