// The program behind most hooks, built alone as dist/hook.cjs so that it starts fast.

import { type Answer, acknowledgeAll, type Call, callOf } from "@/connector/agents/hook/call";
import { placeFor, readInvocation } from "@/connector/agents/hook/invocation";
import { onPlan, onPlanFailure, pointToReview } from "@/connector/agents/hook/plan";
import { onPermissionPrompt, onQuestion } from "@/connector/agents/hook/prompts";
import { CLAUDE_REPLY_TOOL, NO_OPINION, type Reply } from "@/connector/agents/hook/protocol";
import { showQuestionNotice } from "@/connector/agents/hook/questions";
import { followTrail } from "@/connector/agents/hook/request";
import { forgetRouteOf } from "@/connector/agents/routing/above";
import { watchInbox } from "@/connector/harness/refresh/inbox";
import { afterTool, prepare, prepareElsewhere, reportSessionEvent, wakeWithNews, watchUnlessKnown } from "./session";

type Handler = (call: Call) => Answer | Promise<Answer>;

const invocation = readInvocation();
const { input, job } = invocation;
const isPlan = input.tool_name === "ExitPlanMode";

/** By job, or else by event. */
const HANDLERS: Record<string, Handler> = {
  report: reportSessionEvent,
  point: input.tool_name === CLAUDE_REPLY_TOOL ? showQuestionNotice : pointToReview,
  SessionStart: prepare,
  UserPromptSubmit: prepare,
  PermissionRequest: input.tool_name === "AskUserQuestion" ? onQuestion : onPermissionPrompt,
  PostToolUse: afterTool,
  CwdChanged: watchInbox,
  FileChanged: wakeWithNews,
};
const handle = isPlan ? onPlan : HANDLERS[job ?? input.hook_event_name];

/** Exits if Claude Code has gone, so that an unread reply is never acknowledged. */
const send = (reply: Reply) =>
  new Promise<void>((sent) =>
    process.stdout.write(JSON.stringify(reply), (error) => (error ? process.exit(2) : sent())),
  );

async function run() {
  const place = placeFor(invocation);
  if (input.hook_event_name === "SessionEnd") forgetRouteOf(input);
  // A full disk must not keep the hook from its other work.
  await followTrail(input, place, job, performance.timeOrigin).catch(() => {});
  if (!place) return send(job ? NO_OPINION : await prepareElsewhere(input));
  const call = callOf(place, input, performance.timeOrigin);
  if (isPlan && input.hook_event_name === "PreToolUse") watchUnlessKnown(call);
  const { delivers, wake, ...reply }: Answer = (await handle?.(call)) ?? NO_OPINION;
  if (wake) await new Promise(() => process.stderr.write(wake, () => process.exit(2)));
  await send(reply);
  await acknowledgeAll(call, delivers);
}

void run()
  .catch((error) => send(isPlan ? onPlanFailure(input, error) : NO_OPINION))
  .then(() => process.exit(0));
