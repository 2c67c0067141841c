// Picks, from what happened in a session, the prompts and answers that led to its plan. Other prompts are private.
import { LIMITS } from "@/lib/platform/limits";
import { MAX_REQUEST_ENTRIES, type RequestEntry } from "@/lib/reviews/request";
import type { TaskMention } from "@/lib/reviews/task-mentions";
import { cutToLimit } from "./messages/message";

/** A private checkout records no text. */
export type TrailStep = { at: number } & (
  | { type: "prompt"; said?: RequestEntry; mentions: TaskMention[]; isGoAhead: boolean }
  | { type: "answers"; entries: RequestEntry[] }
  | { type: "turnEnd"; asks: boolean; question?: string }
  | { type: "plan" }
);

const GO_AHEAD =
  /^(?:(?:yes|yep|yeah|ok|okay|sure|great|good|now|please|thanks|and|then|continue|proceed|go (?:on|ahead)|carry on|do (?:it|that)|sounds good|try again|plan (?:it|that|this)|(?:make|write) (?:a|the) plan(?: for (?:it|that|this))?)\b[\s,.!]*){1,5}$/i;

/** A prompt such as "Yes, go ahead" means nothing without the one before it. */
export const isGoAhead = (prompt: string) => prompt.length < 100 && GO_AHEAD.test(prompt.trim());

/** Keeps the first entry and the latest, and cuts the longest until all fit. */
function withinLimit(entries: RequestEntry[]): RequestEntry[] {
  const kept = entries.toSpliced(1, Math.max(0, entries.length - MAX_REQUEST_ENTRIES));
  const sizeOf = (text = "") => new TextEncoder().encode(text).length;
  const sizes = kept.flatMap(({ text, question }) => [sizeOf(text), sizeOf(question)]).sort((a, b) => a - b);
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
    if (step.type === "answers") entries.push(...step.entries);
    const startsAfresh = step.type === "prompt" && ending && !ending.asks && !step.isGoAhead;
    if (step.type === "plan" || startsAfresh) [entries, mentions] = [[], []];
    if (step.type !== "prompt") continue;
    if (step.said) entries.push({ ...step.said, question: ending?.question });
    if (step.mentions.length > 0) mentions = step.mentions;
    ending = undefined;
  }
  return { entries: withinLimit(entries), mentions };
}
