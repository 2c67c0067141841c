// Questions and permission prompts. The terminal's own dialog stays open, and decides if Countersign cannot.

import { loadMasking } from "@/connector/platform/mask";
import { receiptFor } from "@/connector/reviews/wait";
import { grantsFor, sessionUpdateFor } from "@/lib/agents/session-grants";
import type { Inputs, Outcome } from "@/server/app/api/router-type";
import { watchForStop } from "../stops/enforce";
import type { Answer, Call } from "./call";
import { hold } from "./hold";
import { readNote, saveNote } from "./notes";
import { allow, deny, NO_OPINION, type Reply } from "./protocol";
import { isAskedReply } from "./questions";

function answerWith(call: Call, outcome: Outcome, allowed: Reply): Answer {
  if (outcome.state === "withdrawn" || outcome.state === "superseded") return NO_OPINION;
  if (!outcome.approved) return { ...deny(call.input, outcome.message), delivers: [receiptFor(outcome)] };
  const { id, digest, feedback, commentIds } = outcome;
  // Two calls of one tool can be allowed before either has run.
  if (feedback)
    saveNote(call, "feedback", [
      ...(readNote(call, "feedback") ?? []),
      { feedback, receipt: { id, digest, commentIds } },
    ]);
  return { ...allowed, delivers: [{ id, digest, commentIds: [] }] };
}

/**
 * Keys answers by the questions as they were asked. A question is sent without its credentials, so such an
 * answer has another key and is matched by order.
 */
function keyedByQuestion(questions: { question: string }[], answers: Record<string, string>) {
  const asked = questions.map(({ question }) => question);
  const altered = Object.keys(answers).filter((stored) => !asked.includes(stored));
  return Object.fromEntries(asked.map((question) => [question, answers[question] ?? answers[altered.shift() ?? ""]]));
}

export async function onQuestion(call: Call): Promise<Answer> {
  const { client, source, input } = call;
  const questions = input.tool_input?.questions as Inputs["question"]["ask"]["questions"];
  const { removeCredentials } = await loadMasking();
  const review = await client.question.ask.mutate({ ...source, questions: removeCredentials(questions) });
  const outcome = await hold(call, review);
  const answers = outcome.answers && keyedByQuestion(questions, outcome.answers);
  return answerWith(call, outcome, allow({ ...input.tool_input, answers }));
}

export async function onPermissionPrompt(call: Call): Promise<Answer> {
  const { tool_name: tool = "", tool_input: input = {} } = call.input;
  if (isAskedReply(call)) return allow(undefined);
  if (!call.config.setup.permissionPrompts) return NO_OPINION;
  const refuseIfStoppedSince = await watchForStop(call.input, call);
  const sessionGrants = grantsFor(call.input);
  const { removeCredentials } = await loadMasking();
  const content = removeCredentials({ tool, input, sessionGrants });
  const outcome = await hold(call, await call.client.permission.request.mutate({ ...call.source, ...content }));
  const refusal = outcome.approved && (await refuseIfStoppedSince());
  if (refusal) return refusal;
  // The server says only whether to grant. What is granted was worked out here.
  const updates = outcome.approved?.forSession ? sessionGrants.map(sessionUpdateFor) : undefined;
  return answerWith(call, outcome, allow(undefined, null, updates));
}
