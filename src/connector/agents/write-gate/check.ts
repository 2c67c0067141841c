import { setTimeout as sleep } from "node:timers/promises";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { liftsWriteGate, passesWriteGate } from "@/lib/agents/write-gate/tool-call";
import type { Hold } from "@/lib/agents/write-gate/write-gate";
import { GO_BACK } from "@/lib/reviews/asks/words";
import { hookAdapterOf } from "../adapters/hook-adapters";
import { readNote } from "../hook/notes";
import { deny, type HookInput, NO_OPINION, type Reply } from "../hook/protocol";
import { hasBranchedOff, noteBranching, reportBranching } from "./branching";
import type { WriteGateCache } from "./cache";
import { branchAsker, holdIn } from "./hold";
import { pathChecksFor } from "./paths";
import { activePause } from "./pause";

const ASK_SERVER_MS = 1_500;
/** These commands move a plan to the branch that they run on, which would let a held agent release itself. */
const MOVES_PLAN = /countersign(?:\.js)?["']?\s+(?:check|task\s+outcome)\b/;
const HELD_COMMAND =
  "Countersign's write gate holds this command, as it cannot tell that its inline shell only reads with these arguments.";
const presentAgain = (planTool = "submit_plan") =>
  `Present it again with ${planTool}, in the repository or naming its folder.`;
/** Countersign's MCP tools are offered only to a session that starts in the checkout. */
const submitFromOutside = (planTool = "submit_plan") =>
  `Get a plan approved there: cd into that folder, then use ${planTool} in plan mode, or else run \`countersign plan submit FILE --wait\`.`;

const briefly = (work: Promise<void>) => Promise.race([work, sleep(ASK_SERVER_MS, null, { ref: false })]);
export const refreshBriefly = (cache: WriteGateCache) => briefly(cache.refresh());

function adviceOn({ plan, isAnswering }: Hold, planTool?: string): string {
  if (isAnswering) return `Post your answer if you have not. ${GO_BACK}`;
  const ways = `${planTool ? `with ${planTool} in plan mode, or else ` : ""}with the submit_plan tool`;
  if (plan?.state === "pending") return `Wait for it: call the wait_for_decision tool with the id ${plan.id}.`;
  if (plan?.state === "change_requested") return `Revise the plan and submit it again, ${ways}.`;
  if (plan?.state === "rejected")
    return `Do not carry it out. If you are asked for other work, submit a new plan, ${ways}.`;
  return `Get a plan approved, ${ways}.`;
}

export const describeHold = ({ connection }: CheckoutConfig, { reason, plan }: Hold) =>
  plan ? `${reason} See ${connection.url}/reviews/${plan.id}` : reason;

/** The write gate only denies. A call that it lets through is still subject to the agent's own permission rules. */
export async function checkToolCall(
  config: CheckoutConfig,
  cache: WriteGateCache,
  input: HookInput,
  worktree: string,
  isFromOutside: boolean,
): Promise<Reply> {
  if (cache.state?.gated === false || activePause(config)) return NO_OPINION;
  const pathChecks = pathChecksFor(input, config.setup);
  if (liftsWriteGate(input, pathChecks))
    return deny(
      input,
      "Only a person may pause Countersign's write gate, resume an agent or disconnect. Ask the user.",
    );

  const unsent = readNote({ config, input }, "unsentPlan");
  const askBranch = branchAsker(worktree);
  async function currentHold(): Promise<Hold | null> {
    const hold = unsent ? { reason: unsent } : await holdIn(config, cache.state, worktree, input.session_id, askBranch);
    return hold?.isOtherBranch && (await hasBranchedOff(input, worktree, askBranch)) ? null : hold;
  }
  if (await hasBranchedOff(input, worktree, askBranch)) await briefly(reportBranching(config, cache, worktree, input));
  let hold = await currentHold();
  const movesPlan = hold?.isOtherBranch && MOVES_PLAN.test(`${input.tool_input?.command ?? ""}`);
  if (hold && !movesPlan && passesWriteGate(input, pathChecks)) return NO_OPINION;
  if (hold) {
    // An approval can reach the agent just before it reaches the connector, so refresh before denying.
    await refreshBriefly(cache);
    hold = await currentHold();
  }
  if (!hold) {
    await noteBranching(config, cache, worktree, input, askBranch);
    return NO_OPINION;
  }
  // A person reads this one, not the model.
  if (input.hook_event_name === "UserPromptExpansion")
    return deny(input, `${HELD_COMMAND} ${describeHold(config, hold)}`);
  const { planTool } = hookAdapterOf(input.make);
  const advice = unsent
    ? presentAgain(planTool)
    : isFromOutside
      ? submitFromOutside(planTool)
      : adviceOn(hold, planTool);
  const where = isFromOutside ? ` It reaches into ${worktree}.` : "";
  return deny(
    input,
    `Countersign's write gate holds this call.${where} ${describeHold(config, hold)}\n${advice} Reading still works, and so do plan and hand-off files. Do not look for another way to write.`,
  );
}
