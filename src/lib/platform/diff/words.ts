import { align, likenessOf } from "@/lib/platform/markdown/align";
import { divide, LETTERS } from "@/lib/platform/text/words";

const LIMIT = { maxEditLength: 100 };
const MAX_COMPARED_LENGTH = 4000;
const MIN_SIMILARITY = 0.4;
const EMOJI = String.raw`\p{RI}{2}|\p{Extended_Pictographic}(?:[\p{M}\p{Emoji_Modifier}]|\u200d.)*`;
const WORDS = new RegExp(String.raw`${LETTERS}|\s+|${EMOJI}|.`, "gsu");
const piecesOf = (text: string) => (text.match(WORDS) ?? []).flatMap(divide);

type Span = [start: number, end: number];

/** Where one side of a rewritten line differs from the other. Nowhere, if the two are not alike. */
export function changedWords(before: string, after: string, side: "before" | "after"): Span[] {
  if (before.length + after.length > MAX_COMPARED_LENGTH || likenessOf(before, after) < MIN_SIMILARITY) return [];
  const text = side === "before" ? before : after;
  const spans: Span[] = [];
  let at = 0;
  for (const run of align(piecesOf(before), piecesOf(after), (word) => word, LIMIT)) {
    const start = at;
    at += run[side].join("").length;
    if (run.isSame || at === start) continue;
    const last = spans.at(-1);
    // Changed words with only a space between them read as one change.
    if (last && text.slice(last[1], start) === " ") last[1] = at;
    else spans.push([start, at]);
  }
  return spans;
}
