import { branchOf, interruptedBranchOf, renamesIn } from "@/connector/repositories/branch";
import { findCheckout } from "@/connector/repositories/checkout";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { layoutAt } from "@/connector/repositories/layout";
import { isNamed, machineOf } from "@/connector/repositories/machine";
import { type Hold, holdOn, isUnapproved, type WriteGateState, type Writer } from "@/lib/agents/write-gate/write-gate";
import { sessionKeyOf, worktreeKeyOf } from "@/lib/reviews/keys";

/** Gives a worktree's branch. */
export type AskBranch = () => Promise<string | null>;

/** For one tool call: git is asked at most once, and only if the branch is needed. */
export function branchAsker(worktree: string): AskBranch {
  let asked: ReturnType<AskBranch> | undefined;
  return () => (asked ??= layoutAt(worktree).then((layout) => layout && branchOf(worktree)));
}

export function writerOnAnyBranch(
  { folder }: CheckoutConfig,
  { userId }: WriteGateState,
  worktree: string,
  sessionId?: string,
): Omit<Writer, "branch"> {
  const { name, formerNames } = machineOf(folder);
  return {
    sessionKey: sessionId && sessionKeyOf(userId, sessionId),
    worktreeKeys: [name, ...formerNames].map((machine) => worktreeKeyOf(userId, { machine, worktree })),
    mayHaveOtherNames: !isNamed(folder),
    renames: [],
    now: Date.now(),
  };
}

/** For a worktree that need not exist yet. It waits for git, so `holdIn` does not use it. */
export const writerIn = (
  config: CheckoutConfig,
  state: WriteGateState,
  worktree: string,
  sessionId?: string,
): Writer => ({
  ...writerOnAnyBranch(config, state, worktree, sessionId),
  branch: findCheckout(worktree)?.branch ?? null,
});

/** Most answers hold for every branch, as when the session has a plan of its own. */
function dependsOnBranch(state: WriteGateState, writer: Omit<Writer, "branch">) {
  if (!state.requirePlan && !state.plans.some(isUnapproved)) return false;
  let isRead = false;
  holdOn(state, {
    ...writer,
    get branch() {
      isRead = true;
      return null;
    },
  });
  return isRead;
}

export async function holdIn(
  config: CheckoutConfig,
  state: WriteGateState | null,
  worktree: string,
  sessionId?: string,
  askBranch = branchAsker(worktree),
): Promise<Hold | null> {
  if (!state) return { reason: "The project's policy is not known, and the server cannot be reached." };
  const anywhere = writerOnAnyBranch(config, state, worktree, sessionId);
  const writer = { ...anywhere, branch: dependsOnBranch(state, anywhere) ? await askBranch() : null };
  const hold = holdOn(state, writer);
  if (!hold?.isOtherBranch) return hold;
  // Read the reflogs only here, so that calls on the plan's own branch stay fast.
  const [renames, branch] = await Promise.all([
    renamesIn(worktree),
    writer.branch ?? interruptedBranchOf(worktree).catch(() => null),
  ]);
  return holdOn(state, { ...writer, branch, renames });
}
