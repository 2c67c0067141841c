import { align, likenessOf } from "@/lib/platform/markdown/align";

const TIMEOUT_MS = 5;
const MAX_COMPARED_LENGTH = 4000;
const MIN_SIMILARITY = 0.4;
const WORDS = /[\p{L}\p{N}_]+|\s+|./gsu;

/** The offsets at which the changes start and end, on one side of a rewritten line. None if the two are not alike. */
export function changedWords(before: string, after: string, side: "before" | "after"): number[] {
  if (before.length + after.length > MAX_COMPARED_LENGTH || likenessOf(before, after) < MIN_SIMILARITY) return [];
  const runs = align<string>(
    before.match(WORDS) ?? [],
    after.match(WORDS) ?? [],
    (word) => word,
    Date.now() + TIMEOUT_MS,
  );
  let at = 0;
  return runs.flatMap((run) => {
    const start = at;
    at += run[side].join("").length;
    return run.isSame || at === start ? [] : [start, at];
  });
}
