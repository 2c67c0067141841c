// Picks, from what happened in a session, the prompts and answers that led to its plan. Other prompts are private.

import { LIMITS } from "@/lib/platform/limits";
import { byteLength } from "@/lib/platform/text/byte-length";
import { MAX_REQUEST_ENTRIES, type RequestEntry } from "@/lib/reviews/request";
import type { TaskMention } from "@/lib/reviews/task-mentions";
import { cutToLimit } from "./messages/message";

/** A private checkout records no text. */
export type TrailStep = { at: number } & (
  | { type: "prompt"; said?: RequestEntry; mentions: TaskMention[]; isGoAhead: boolean }
  | { type: "answers"; entries: RequestEntry[] }
  | { type: "turnEnd"; asks: boolean; question?: string; lastItem?: number }
  /** The session was resumed, or a teammate's message began a turn. */
  | { type: "resumed" | "notice" }
  | { type: "plan" }
);

const GO_AHEAD =
  /^(?:(?:yes|yep|yeah|ok|okay|sure|great|good|now|please|thanks|and|then|continue|proceed|go (?:on|ahead)|carry on|do (?:it|that)|sounds good|try again|plan (?:it|that|this)|(?:make|write) (?:a|the) plan(?: for (?:it|that|this))?)\b[\s,.!]*){1,5}$/i;

/** A prompt such as "Yes, go ahead" means nothing without the one before it. */
export const isGoAhead = (prompt: string) => prompt.length < 100 && GO_AHEAD.test(prompt.trim());

const COURTESY =
  /\b(?<!or )anything else\b[^.?!\n]{0,60}\?|\bwhat(?:['’]s| is| else| would you like| do you want| should (?:I|we))[^.?!\n]{0,40}\b(?:next|else)\?|\b(?:what|how) (?:else )?can I (?:help|do for)\b[^.?!\n]{0,40}\?|\bany (?:other|more|further) questions\?|\b(?:does that (?:help|make sense|answer)|make sense)[^.?!\n]{0,40}\?/gi;

/** "Anything else?" closes a subject, so the next prompt is no answer to it. */
export const withoutCourtesies = (message: string) => message.replace(COURTESY, "");

/** Keeps the first entry and the latest, and cuts the longest until all fit. */
function withinLimit(entries: RequestEntry[]): RequestEntry[] {
  const kept = entries.toSpliced(1, Math.max(0, entries.length - MAX_REQUEST_ENTRIES));
  const sizes = kept.flatMap(({ text, question }) => [byteLength(text), byteLength(question)]).sort((a, b) => a - b);
  let room = LIMITS.message;
  let longest = room;
  for (const [index, size] of sizes.entries()) {
    longest = Math.floor(room / (sizes.length - index));
    if (size > longest) break;
    room -= size;
  }
  return kept.map(({ question, ...entry }) => ({
    ...entry,
    ...cutToLimit(entry.text, longest),
    ...(question && { question: cutToLimit(question, longest).text }),
  }));
}

/**
 * What was said since the session's last plan. A prompt starts afresh if the turn before it ended without a question,
 * unless it only says to go ahead.
 */
export function requestFrom(trail: TrailStep[]) {
  let entries: RequestEntry[] = [];
  let mentions: TaskMention[] = [];
  let ending: Extract<TrailStep, { type: "turnEnd" }> | undefined;
  for (const step of trail.toSorted((a, b) => a.at - b.at)) {
    if (step.type === "turnEnd") ending = step;
    // A process that exits may never report its last turn's end.
    if (step.type === "resumed") ending ??= { type: "turnEnd", at: step.at, asks: false };
    if (step.type === "answers") entries.push(...step.entries);
    const isNewSubject = step.type === "notice" || (step.type === "prompt" && !step.isGoAhead);
    if (step.type === "plan" || (isNewSubject && ending && !ending.asks)) [entries, mentions] = [[], []];
    if (step.type !== "prompt") continue;
    if (step.said) entries.push({ ...step.said, question: ending?.question });
    const named = step.mentions.filter(({ number = 0, isCertain }) => isCertain || number > (ending?.lastItem ?? 0));
    // An answer's number, such as an option's, does not displace the task that was asked for.
    const isAside = ending?.asks && mentions.length > 0 && !named.some(({ isCertain }) => isCertain);
    if (named.length > 0 && !isAside) mentions = named;
    ending = undefined;
  }
  return { entries: withinLimit(entries), mentions };
}
