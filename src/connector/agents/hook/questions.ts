// A reviewer's question ends the hook's wait with a refusal, as that is the only way to give the model a turn.
import { stripVTControlCharacters } from "node:util";
import { receiptFor } from "@/connector/reviews/wait";
import { isOnlyReply } from "@/lib/reviews/asks/words";
import type { Outcome } from "@/server/app/api/router-type";
import { hookAdapterOf } from "../adapters/hook-adapters";
import type { Answer, Call } from "./call";
import { readNote, saveNote, takeNote } from "./notes";
import { CLAUDE_REPLY_TOOL, deny, NO_OPINION } from "./protocol";

function wayBack({ input: { make } }: Call) {
  const { planTool = "submit_plan" } = hookAdapterOf(make);
  const step = make ? `present the same plan again with ${planTool}` : `call ${planTool} again`;
  return `Then ${step}, which goes back to waiting on the same review.`;
}

export async function passQuestions(call: Call, outcome: Outcome): Promise<Answer | null> {
  const { questions, url } = outcome;
  if (!questions) return null;
  // The write gate may have been off until now, and must be on before the model's next step.
  const { WriteGateCache } = await import("../write-gate/cache");
  await new WriteGateCache(call.config).refresh();
  saveNote(call, "questionIds", [...(readNote(call, "questionIds") ?? []), ...questions.ids]);
  const notice = stripVTControlCharacters(`${questions.notice} Its writes are held meanwhile. ${url}`);
  // Claude Code shows no message from a hook that answers its dialog.
  if (call.input.hook_event_name === "PermissionRequest") saveNote(call, "questionNotice", notice);
  return {
    ...deny(call.input, `${questions.message} ${wayBack(call)}`),
    systemMessage: notice,
    delivers: [receiptFor(outcome)],
  };
}

/** After the reply tool: tells the person at the terminal, if the dialog kept that from them. */
export function showQuestionNotice(call: Call): Answer {
  const systemMessage = takeNote(call, "questionNotice");
  return systemMessage ? { systemMessage } : NO_OPINION;
}

/** Whether this call only answers a question that the session was given. Nobody may be there to allow it. */
export function isAskedReply(call: Call): boolean {
  const { tool_name: tool, tool_input: input } = call.input;
  const line = tool === "Bash" && typeof input?.command === "string" ? input.command : "";
  const id = tool === CLAUDE_REPLY_TOOL ? input?.questionId : isOnlyReply(line) && line.split(/\s+/)[2];
  return typeof id === "string" && (readNote(call, "questionIds") ?? []).includes(id);
}
