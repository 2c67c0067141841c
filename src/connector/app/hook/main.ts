// The program behind most hooks, built alone as dist/hook.cjs so that it starts fast.
import { startsOnPlan } from "@/connector/agents/adapters/events";
import { hookAdapterOf, inputsOf } from "@/connector/agents/adapters/hook-adapters";
import { untoldPlanOf } from "@/connector/agents/hook/approval";
import { type Answer, acknowledgeAll, type Call, callOf } from "@/connector/agents/hook/call";
import { placeFor, readInvocation } from "@/connector/agents/hook/invocation";
import { onPlan, onPlanFailure, pointToReview } from "@/connector/agents/hook/plan";
import { onPermissionPrompt, onQuestion } from "@/connector/agents/hook/prompts";
import {
  CLAUDE_REPLY_TOOL,
  combine,
  gistOf,
  type HookInput,
  NO_OPINION,
  type Reply,
  tell,
} from "@/connector/agents/hook/protocol";
import { showQuestionNotice } from "@/connector/agents/hook/questions";
import { followTrail } from "@/connector/agents/hook/request";
import { recognize } from "@/connector/agents/mailbox/mailbox";
import { forgetRouteOf } from "@/connector/agents/routing/above";
import { watchInbox } from "@/connector/harness/refresh/inbox";
import {
  afterTool,
  answerLoad,
  prepare,
  prepareElsewhere,
  reportSessionEvent,
  wakeWithNews,
  watchUnlessKnown,
} from "./session";

type Handler = (call: Call) => Answer | Promise<Answer>;

const invocation = readInvocation();
const { job } = invocation;

/** By job, or else by event. */
const HANDLERS: Record<string, Handler> = {
  report: reportSessionEvent,
  point: (call) => (call.input.tool_name === CLAUDE_REPLY_TOOL ? showQuestionNotice : pointToReview)(call),
  session: answerAndReport,
  SessionStart: prepare,
  UserPromptSubmit: prepare,
  PermissionRequest: (call) => (call.input.tool_name === "AskUserQuestion" ? onQuestion : onPermissionPrompt)(call),
  PostToolUse: afterTool,
  CwdChanged: watchInbox,
  FileChanged: wakeWithNews,
};

/** For a client that cannot run a second hook in the background. */
async function answerAndReport(call: Call): Promise<Answer> {
  const { hook_event_name: event, session_id, prompt = "" } = call.input;
  const answer = (await HANDLERS[event]?.(call)) ?? NO_OPINION;
  if (event === "UserPromptSubmit" && gistOf(answer).refusal) {
    recognize(session_id, prompt, call.at, "refused");
    return answer;
  }
  await reportSessionEvent(call).catch(() => {});
  // The user has closed the client's dialog, and goes on by typing.
  const plan = event === "UserPromptSubmit" && untoldPlanOf(call);
  if (!plan) return answer;
  const told = await onPlan({ ...call, input: { ...call.input, ...startsOnPlan(plan) } });
  // The prompt may be about something else, so it goes ahead either way.
  const { context = "", notice } = gistOf(told);
  return { delivers: told.delivers, ...combine([{ ...tell(call.input, context), systemMessage: notice }, answer]) };
}

const receipts: (() => Promise<unknown>)[] = [];

async function answerTo(input: HookInput, isPlan: boolean): Promise<Reply> {
  if (input.hook_event_name === "Load") return answerLoad(input);
  const place = placeFor(invocation, input);
  if (input.hook_event_name === "SessionEnd") forgetRouteOf(input);
  // A full disk must not keep the hook from its other work.
  await followTrail(input, place, job, performance.timeOrigin).catch(() => {});
  if (!place) return job && job !== "session" ? NO_OPINION : prepareElsewhere(input);
  const call = callOf(place, input, performance.timeOrigin);
  if (isPlan && input.hook_event_name === "PreToolUse") watchUnlessKnown(call);
  const handle = isPlan ? onPlan : HANDLERS[job ?? input.hook_event_name];
  const { delivers, wake, ...reply }: Answer = (await handle?.(call)) ?? NO_OPINION;
  if (wake) await new Promise(() => process.stderr.write(wake, () => process.exit(2)));
  receipts.push(() => acknowledgeAll(call, delivers));
  return reply;
}

/** Exits if the agent has gone, so that an unread reply is never acknowledged. */
function send(reply: Reply) {
  const text = JSON.stringify(hookAdapterOf(invocation.make).write(reply, invocation.event, invocation));
  return new Promise<void>((sent) => process.stdout.write(text, (error) => (error ? process.exit(2) : sent())));
}

async function run() {
  const replies: Reply[] = [];
  for (const input of inputsOf(invocation)) {
    // What follows a refusal does not happen, except that a turn may end.
    const { refusal, endsTurn } = gistOf(combine(replies));
    if (refusal && !(endsTurn && input.hook_event_name === "Stop")) break;
    const isPlan = input.tool_name === "ExitPlanMode";
    replies.push(await answerTo(input, isPlan).catch((error) => (isPlan ? onPlanFailure(input, error) : NO_OPINION)));
  }
  await send(combine(replies));
  await Promise.all(receipts.map((acknowledge) => acknowledge()));
}

void run().then(() => process.exit(0));
