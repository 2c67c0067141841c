import { diffArrays } from "diff";
import { wordsIn } from "../text/words";

/** A stretch of two sequences: items that both have, or items that one replaced with others. */
export type Run<T> = { isSame: boolean; before: T[]; after: T[] };

/** A deadline, or a number of edits where every machine must get the same answer. */
export type Limit = number | { maxEditLength: number };

/**
 * Splits two sequences into alternating runs of equal and unequal items. Past the limit everything between their
 * common start and end is one replacement, which is coarser and still true.
 */
export function align<T>(before: T[], after: T[], keyOf: (item: T) => string, limit: Limit): Run<T>[] {
  const oldKeys = before.map(keyOf);
  const newKeys = after.map(keyOf);
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && oldKeys[head] === newKeys[head]) head++;
  while (head + tail < shortest && oldKeys.at(-1 - tail) === newKeys.at(-1 - tail)) tail++;
  const oldMiddle = oldKeys.slice(head, before.length - tail);
  const newMiddle = newKeys.slice(head, after.length - tail);

  const runs: Run<T>[] = [];
  let oldAt = 0;
  let newAt = 0;
  function take(isSame: boolean, oldCount: number, newCount: number) {
    if (oldCount + newCount === 0) return;
    const last = runs.at(-1);
    const run = last?.isSame === isSame ? last : { isSame, before: [], after: [] };
    if (run !== last) runs.push(run);
    for (const item of before.slice(oldAt, oldAt + oldCount)) run.before.push(item);
    for (const item of after.slice(newAt, newAt + newCount)) run.after.push(item);
    oldAt += oldCount;
    newAt += newCount;
  }

  take(true, head, head);
  const options = typeof limit === "number" ? { timeout: limit - Date.now() } : limit;
  const isLate = "timeout" in options && options.timeout <= 0;
  const changes = isLate ? undefined : diffArrays(oldMiddle, newMiddle, options);
  if (!changes) take(false, oldMiddle.length, newMiddle.length);
  for (const { added, removed, count } of changes ?? [])
    take(!added && !removed, added ? 0 : count, removed ? 0 : count);
  take(true, tail, tail);
  return runs;
}

const LOOKAHEAD = 12;
const MIN_SIMILARITY = 0.4;

type Pair<T> = { before?: T; after?: T };

/** Pairs each replaced item with its rewritten form, in order. Items with no match stand alone. */
export function pairUp<T>({ before, after }: Run<T>, likeness: (a: T, b: T) => number, deadline: number): Pair<T>[] {
  const pairs: Pair<T>[] = [];
  let next = 0;
  for (const [index, old] of before.entries()) {
    const candidates = Date.now() < deadline ? after.slice(next, next + LOOKAHEAD) : [];
    const scores = candidates.map((candidate) => likeness(old, candidate));
    const best = Math.max(...scores);
    const skipped = scores.indexOf(best);
    const match = candidates[skipped];
    const later = before.slice(index + 1, index + LOOKAHEAD);
    if (!match || best < MIN_SIMILARITY || later.some((other) => likeness(other, match) > best)) {
      pairs.push({ before: old });
      continue;
    }
    pairs.push(...candidates.slice(0, skipped).map((added) => ({ after: added })), { before: old, after: match });
    next += skipped + 1;
  }
  return pairs.concat(after.slice(next).map((added) => ({ after: added })));
}

const SAMPLE = 2000;

/** From 0 to 1: how much of their vocabulary two texts share, judged by their openings. */
export function likenessOf(a: string, b: string): number {
  const [first = [], second = []] = [a, b].map((text) => wordsIn(text.slice(0, SAMPLE)));
  const known = new Set(first);
  const other = new Set(second);
  const shared = [...other].filter((word) => known.has(word)).length;
  return known.size + other.size === 0 ? 1 : (2 * shared) / (known.size + other.size);
}
