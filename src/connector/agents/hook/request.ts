// Feeds a session's trail from its hook events.
import { lettersEchoedBy } from "../mailbox/mailbox";
import { configsBelow } from "../routing/above";
import { type Place, placeOf } from "../routing/place";
import { NOT_TYPED } from "../sessions/said";
import { forgetOldTrails, recordAnswers, recordBreak, recordPrompt, recordTurnEnd } from "../sessions/trail";
import type { HookInput } from "./protocol";

/** A session above the checkout shares its request with the plan. One from another checkout shares nothing here. */
export function sharesRequest({ config }: Place, { project_folder, cwd }: HookInput) {
  const home = placeOf(project_folder ?? cwd)?.config ?? config;
  return Boolean(config.setup.shares) && home.folder === config.folder;
}

/** What the agent's owner said in a prompt: nothing in the client's own news, and null in a teammate's comment. */
function ownWordsIn({ session_id, prompt = "" }: HookInput) {
  const letters = lettersEchoedBy(session_id, prompt);
  if (letters.length === 0) return NOT_TYPED.test(prompt) ? "" : prompt;
  return letters.flatMap(({ asUser, text }) => (asUser ? text : [])).join("\n\n") || null;
}

/** `job` tells an event's hooks apart. The one that records a prompt is the one that the model waits for. */
export async function followTrail(input: HookInput, place: Place | null, job: string | undefined, at: number) {
  const { hook_event_name: event, session_id: sessionId } = input;
  const answers = input.tool_name === "AskUserQuestion" && input.tool_response?.answers;
  const prompt = event === "UserPromptSubmit" && job !== "report" && ownWordsIn(input)?.trim();
  const isResumed = event === "SessionStart" && job !== "report" && input.source === "resume";
  if (isResumed || prompt === undefined) return recordBreak(sessionId, at, isResumed ? "resumed" : "notice");
  if (event === "SessionStart" && job) forgetOldTrails();
  if (!prompt && !answers && event !== "Stop") return;
  const below = place ? [] : configsBelow(input.cwd);
  if (!place && below.length === 0) return;
  const moment = {
    sessionId,
    at,
    shares: place ? sharesRequest(place, input) : below.some(({ setup }) => setup.shares),
  };
  if (prompt) await recordPrompt(moment, prompt);
  else if (answers) await recordAnswers(moment, answers as Record<string, unknown>);
  else await recordTurnEnd(moment, input.last_assistant_message ?? "");
}
