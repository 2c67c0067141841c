// A plan's request: what its agent was asked to do, and the questions that were answered on the way.
import type { ContentRef } from "@/lib/platform/events/decider";
import { clip } from "@/lib/platform/text/clip";
import { countOf } from "@/lib/platform/text/count";

/** A prompt, or with `question` an answer. */
export interface RequestEntry {
  text: string;
  question?: string;
  isCut?: boolean;
}

/** For one submission. */
export const MAX_REQUEST_ENTRIES = 20;

/** What one submission added. It has no ref if it stayed on a private machine, or has been removed. */
export interface RequestPart {
  ownerId: string;
  ref: ContentRef | null;
  isRemoved?: true;
}

/** Why a plan shows no request, or only some of it. */
export type RequestGap = "private" | "removed";

export function gapIn(parts: RequestPart[]): RequestGap | null {
  if (parts.some(({ isRemoved }) => isRemoved)) return "removed";
  return parts.some(({ ref }) => !ref) ? "private" : null;
}

export const REQUEST_GAPS: Record<RequestGap, string> = {
  private: "The request is not shown, because the agent’s machine keeps its prompts private.",
  removed: "The request has been removed.",
};

/** More than three lines hold. */
export const startOfRequest = ({ question, text }: RequestEntry) =>
  clip(question ? `${question} → ${text}` : text, 500);

/** What a folded request leaves out. */
export function describeRest([, ...rest]: RequestEntry[]) {
  if (rest.length === 0) return "";
  return rest.every(({ question }) => question) ? countOf(rest.length, "answer") : `${rest.length} more`;
}
