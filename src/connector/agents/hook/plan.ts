// ExitPlanMode passes three hooks. PreToolUse comes before the terminal's dialog, so a plan that the terminal may not
// approve is held there. Only PermissionRequest can hand over an edited text and set a mode, so every approval is
// delivered there. PostToolUse sees the text that the model was really given.

import { stripVTControlCharacters } from "node:util";
import { readIfPresent } from "@/connector/platform/files";
import { failedAs, isOutage } from "@/connector/repositories/request";
import { ExpiredUnreachable, receiptFor, retryOnOutage } from "@/connector/reviews/wait";
import { clip } from "@/lib/platform/text/clip";
import type { Outcome } from "@/server/app/api/router-type";
import { hookAdapterOf } from "../adapters/hook-adapters";
import { AmbiguousPlan } from "../routing/above";
import { submitPlan } from "../submit-plan";
import { forgetApproval, keepApproval, startOnPlan } from "./approval";
import type { Answer, Call } from "./call";
import { earlierDialogs } from "./dialogs";
import { hold } from "./hold";
import { saveNote, takeNote } from "./notes";
import { allow, deny, type HookInput, NO_OPINION, type Reply, tell } from "./protocol";
import { passQuestions } from "./questions";
import { sharesRequest } from "./request";

/** How much of an approval's notes is shown in the terminal. The model gets all of them. */
const MAX_SHOWN = 500;
/** Well within a hook's own limit, after which a client would go ahead. */
const CONFIRM_MS = 15_000;
const STOP_AND_SAY = "Do not start the work, and do not try again until you are asked to. Tell the user why.";

/** Idempotent: submitting the same text again returns its existing review. */
async function submit(call: Call, markdown: string) {
  try {
    const { input, source } = call;
    const session = { sessionId: input.session_id, shares: sharesRequest(call, input) };
    const review = await retryOnOutage(() => submitPlan({ ...call, session, cwd: input.cwd }, { ...source, markdown }));
    takeNote(call, "unsentPlan");
    return review;
  } catch (error) {
    saveNote(call, "unsentPlan", "This session's plan could not be submitted for review.");
    throw error;
  }
}

function stop(call: Call, reason: string): Reply {
  if (call.input.hook_event_name === "PermissionRequest" || call.input.make) saveNote(call, "nextPrompt", reason);
  return deny(call.input, reason, { stop: true });
}

function stopForNewText(call: Call, { url }: { url: string }): Reply {
  const cause = "The plan changed while it was being reviewed, and no approval covers it as it is now.";
  return stop(call, `${cause} Do not start the work. The new version is waiting for review at ${url}`);
}

/** The reply for any outcome except approval. */
async function denyPlan(call: Call, outcome: Outcome): Promise<Answer> {
  const asking = await passQuestions(call, outcome);
  if (asking) return asking;
  const { state, message, withdrawal } = outcome;
  if (state === "change_requested" || state === "rejected")
    return { ...deny(call.input, message), delivers: [receiptFor(outcome)] };
  // The session has continued without this hook, so do not stop its current turn.
  if (state === "superseded" || withdrawal?.endsWith("_in_terminal")) return deny(call.input, message);
  return stop(call, `The plan is not approved. ${message}`);
}

async function beforeDialog(call: Call, plan: string): Promise<Answer> {
  const review = await submit(call, plan);
  const warning = review.warning ? `\n${stripVTControlCharacters(clip(review.warning, MAX_SHOWN))}` : "";
  const link = { systemMessage: `Countersign review: ${review.url}${warning}` };
  if (review.terminalMayAnswer) return link;
  const outcome = await hold(call, review);
  return outcome.approved ? link : denyPlan(call, outcome);
}

/** For a client whose dialog no hook can answer. It opens, if at all, only once the team has approved. */
async function aheadOfOwnDialog(call: Call, plan: string): Promise<Answer> {
  forgetApproval(call, plan);
  const outcome = await hold(call, await submit(call, plan));
  if (!outcome.approved) return denyPlan(call, outcome);
  await keepApproval(call, plan, outcome.approved.content);
  return { systemMessage: `The plan is approved: ${outcome.url}` };
}

async function behindDialog(call: Call, plan: string): Promise<Answer> {
  const { tool_input } = call.input;
  const review = await submit(call, plan);
  if (review.state === "pending" && !review.terminalMayAnswer) return stopForNewText(call, review);
  const outcome = await hold(call, review);
  if (!outcome.approved) return denyPlan(call, outcome);

  // After an approval Claude Code reads the plan file again, and would present whatever is there as approved.
  const { content, mode } = outcome.approved;
  const onDisk = typeof tool_input?.planFilePath === "string" ? readIfPresent(tool_input.planFilePath) : null;
  if (onDisk !== null && onDisk !== plan && onDisk !== content) return stopForNewText(call, await submit(call, onDisk));
  // An allow reply has no field for comments, so they are sent in PostToolUse.
  const receipt = { id: outcome.id, digest: outcome.digest, mode, commentIds: [] };
  return { ...allow({ ...tool_input, plan: content }, mode), delivers: [receipt] };
}

async function afterExit(call: Call, markdown: string): Promise<Answer> {
  const confirm = () =>
    call.client.plan.confirm.mutate({ ...call.source, markdown }, { signal: AbortSignal.timeout(CONFIRM_MS) });
  // If a hook is still waiting behind the dialog, the user answered in the terminal, which the policy allows.
  const answeredHere = earlierDialogs(call).some(({ tool }) => tool === "ExitPlanMode");
  try {
    const { verdict, message, receipt, next } = await (answeredHere ? confirm() : retryOnOutage(confirm));
    if (!message) return next ? tell(call.input, next) : NO_OPINION;
    if (verdict === "stop") return { ...tell(call.input, message, { stop: true }), delivers: [receipt] };
    const systemMessage = stripVTControlCharacters(clip(message, MAX_SHOWN));
    return { ...tell(call.input, message), systemMessage, delivers: [receipt] };
  } catch (error) {
    if (answeredHere && isOutage(error)) return { systemMessage: error.message };
    throw error;
  }
}

export async function onPlan(call: Call): Promise<Answer> {
  const { hook_event_name: event, tool_input, tool_response } = call.input;
  const plan = (event === "PostToolUse" ? tool_response : tool_input)?.plan;
  const { planTool, answersPlanDialog } = hookAdapterOf(call.input.make);
  if (typeof plan !== "string" || !plan.trim()) {
    const message = `There is no plan to review.${planTool ? ` Write it to the plan file, then call ${planTool} again.` : ""}`;
    return event === "PostToolUse" ? tell(call.input, message, { stop: true }) : deny(call.input, message);
  }
  if (event === "PostToolUse") return answersPlanDialog ? afterExit(call, plan) : startOnPlan(call, plan, afterExit);
  try {
    if (!answersPlanDialog) return await aheadOfOwnDialog(call, plan);
    return await (event === "PreToolUse" ? beforeDialog : behindDialog)(call, plan);
  } catch (error) {
    if (error instanceof ExpiredUnreachable) return stop(call, `The plan is not approved. ${error.message}`);
    throw error;
  }
}

/** A failure never counts as an approval. */
export function onPlanFailure(input: HookInput, error: Error): Reply {
  // If the server refuses the plan itself, for example as too large, the model can fix it and try again.
  const isPlansFault = failedAs("refused", error) && [400, 413].includes(error.status ?? 0);
  const advice = isPlansFault || error instanceof AmbiguousPlan ? "" : ` ${STOP_AND_SAY}`;
  const message = `The plan is not approved. ${error.message}${advice}`;
  return input.hook_event_name === "PostToolUse" ? tell(input, message, { stop: true }) : deny(input, message);
}

export const pointToReview = ({ input, config }: Call): Reply =>
  input.permission_mode === "plan"
    ? { systemMessage: `Review this plan at ${config.connection.url}/waiting` }
    : NO_OPINION;
