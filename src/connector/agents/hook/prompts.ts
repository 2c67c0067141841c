// Questions and permission prompts. The terminal's own dialog stays open, and decides if Countersign cannot.

import { receiptFor } from "@/connector/reviews/wait";
import type { Inputs, Outcome } from "@/server/app/api/router-type";
import type { Answer, Call } from "./call";
import { hold } from "./hold";
import { readNote, saveNote } from "./notes";
import { allow, deny, type HookInput, NO_OPINION } from "./protocol";

function answerWith(call: Call, outcome: Outcome, updatedInput: HookInput["tool_input"]): Answer {
  if (outcome.state === "withdrawn" || outcome.state === "superseded") return NO_OPINION;
  if (!outcome.approved) return { ...deny(call.input, outcome.message), delivers: [receiptFor(outcome)] };
  const { id, digest, feedback, commentIds } = outcome;
  // Two calls of one tool can be allowed before either has run.
  if (feedback)
    saveNote(call, "feedback", [
      ...(readNote(call, "feedback") ?? []),
      { feedback, receipt: { id, digest, commentIds } },
    ]);
  return { ...allow(updatedInput), delivers: [{ id, digest, commentIds: [] }] };
}

/**
 * Keys answers by the questions as they were asked. The server stores a question without its credentials, so such an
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
  const outcome = await hold(call, await client.question.ask.mutate({ ...source, questions }));
  const answers = outcome.answers && keyedByQuestion(questions, outcome.answers);
  return answerWith(call, outcome, { ...input.tool_input, answers });
}

export async function onPermissionPrompt(call: Call): Promise<Answer> {
  const { tool_name: tool = "", tool_input: input = {} } = call.input;
  if (!call.config.setup.permissionPrompts) return NO_OPINION;
  const outcome = await hold(call, await call.client.permission.request.mutate({ ...call.source, tool, input }));
  return answerWith(call, outcome, undefined);
}
