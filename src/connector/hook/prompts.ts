// Questions and permission prompts. The terminal's own dialog stays open, and decides if Countersign cannot.
import type { Inputs, Outcome } from "@/server/api/router-type";
import type { Answer, Call } from "./call";
import { hold } from "./hold";
import { keepNote } from "./notes";
import { allow, deny, type HookInput, NO_OPINION } from "./protocol";

function answerWith(call: Call, outcome: Outcome, updatedInput: HookInput["tool_input"]): Answer {
  if (outcome.state === "withdrawn" || outcome.state === "superseded") return NO_OPINION;
  if (!outcome.approved) return { ...deny(call.input, outcome.message), delivers: { outcome } };
  if (outcome.feedback) keepNote(call, "afterTool", outcome.feedback);
  return { ...allow(updatedInput), delivers: { outcome } };
}

export async function onQuestion(call: Call): Promise<Answer> {
  const { client, source, input } = call;
  const questions = input.tool_input?.questions as Inputs["question"]["ask"]["questions"];
  const outcome = await hold(call, await client.question.ask.mutate({ ...source, questions }));
  return answerWith(call, outcome, { ...input.tool_input, answers: outcome.answers });
}

export async function onPermissionPrompt(call: Call): Promise<Answer> {
  const { tool_name: tool = "", tool_input: input = {} } = call.input;
  if (!call.site.setup.permissionPrompts) return NO_OPINION;
  const outcome = await hold(call, await call.client.permission.request.mutate({ ...call.source, tool, input }));
  return answerWith(call, outcome, undefined);
}
