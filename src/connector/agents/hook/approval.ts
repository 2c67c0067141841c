// Where no hook can answer a client's own dialog, an approval is kept for when the model starts on the plan.
import { hash } from "node:crypto";
import { fenced } from "@/lib/platform/markdown/fenced";
import { askDaemon } from "../daemon/address";
import type { Answer, Call } from "./call";
import { readNote, saveNote, takeNote } from "./notes";
import { gistOf, tell } from "./protocol";

/** Codex can start on a plan in a new session, which only the plan's text links to the old one. */
const byText = ({ config }: Call, plan: string) => ({
  config,
  input: { session_id: `plan-${hash("sha256", plan.trim())}` },
});

/** Has the connector start the work, where the client would otherwise wait for somebody at its terminal. */
export async function keepApproval(call: Call, presented: string, content: string) {
  saveNote(call, "approval", { presented, content });
  saveNote(byText(call, presented), "formerIds", [call.input.session_id]);
  await askDaemon("/approved", call.input.session_id);
}

/** A plan that is presented now needs a decision of its own. */
export function forgetApproval(call: Call, presented: string) {
  takeNote(call, "approval");
  takeNote(byText(call, presented), "formerIds");
}

/** The plan that the team has approved, if the model has not been told so. */
export function untoldPlanOf(session: Parameters<typeof readNote>[0]) {
  const approval = readNote(session, "approval");
  return approval?.isTold ? undefined : approval?.presented;
}

function approvalOf(call: Call, plan: string) {
  const formerIds = (call.input.source === "clear" && readNote(byText(call, plan), "formerIds")) || [];
  for (const session_id of [call.input.session_id, ...formerIds]) {
    const author = { ...call, input: { ...call.input, session_id }, source: { ...call.source, sessionId: session_id } };
    const approval = readNote(author, "approval");
    if (approval?.presented.trim() === plan.trim()) return { ...approval, author };
  }
}

/** `confirm` asks the server whether a text may be carried out. The model still has its own text, not an edited one. */
export async function startOnPlan(call: Call, plan: string, confirm: (call: Call, plan: string) => Promise<Answer>) {
  const approval = approvalOf(call, plan);
  if (!approval) return confirm(call, plan);
  const { author, presented, content } = approval;
  const answer = await confirm(author, content).catch((error: Error) => error);
  if (answer instanceof Error)
    return tell(call.input, `Do not start on the plan yet, as its approval cannot be confirmed. ${answer.message}`, {
      stop: true,
    });
  // Codex's dialog stays open after the work has started. Its Yes must not submit the unedited text for review again.
  saveNote(author, "approval", { presented, content, isTold: true });
  const { refusal, context } = gistOf(answer);
  if (refusal) return answer;
  const edited = content !== presented && `A reviewer edited it. Follow this text, not your own:\n\n${fenced(content)}`;
  const told = ["The plan is approved in Countersign.", edited, context].filter(Boolean).join("\n\n");
  return { ...answer, ...tell(call.input, told) };
}
