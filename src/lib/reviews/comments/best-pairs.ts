import { diffArrays } from "diff";

/** How many pairs may be scored: in a whole list, and between two runs of equal items. */
const MAX_CELLS = 2_500;
const MAX_GAP_CELLS = 40_000;
const MAX_EDITS = 1_000;
/** Tips a tie towards pairs that follow one another, as text mostly comes and goes in one piece. */
const ADJACENCY_BONUS = 0.05;

type Score<Item> = (before: Item, after: Item) => number;

/** Scores each item against each, so it is for short lists. */
export function pairByScore<Item>(before: Item[], after: Item[], score: Score<Item>): [Item, Item][] {
  const width = after.length + 1;
  // The best total from each cell on, and the best that begins by pairing that cell's two items.
  const best = new Float64Array((before.length + 1) * width);
  const paired = new Float64Array(best.length).fill(Number.NEGATIVE_INFINITY);
  paired[best.length - 1] = 0;
  const bestAt = (cell: number) => best[cell] as number;
  const adjacentAt = (cell: number) => (paired[cell] as number) + ADJACENCY_BONUS;
  for (let row = before.length - 1; row >= 0; row--) {
    for (let column = after.length - 1; column >= 0; column--) {
      const cell = row * width + column;
      const own = score(before[row] as Item, after[column] as Item);
      if (own > 0) paired[cell] = own + Math.max(bestAt(cell + width + 1), adjacentAt(cell + width + 1));
      best[cell] = Math.max(paired[cell] as number, bestAt(cell + 1), bestAt(cell + width));
    }
  }

  const pairs: [Item, Item][] = [];
  for (let [row, column, isAdjacent] = [0, 0, true]; row < before.length && column < after.length; ) {
    const cell = row * width + column;
    isAdjacent = (isAdjacent ? adjacentAt(cell) : (paired[cell] as number)) >= bestAt(cell) - 1e-9;
    if (isAdjacent) pairs.push([before[row++] as Item, after[column++] as Item]);
    else if (bestAt(cell + 1) >= bestAt(cell + width)) column++;
    else row++;
  }
  return pairs;
}

/** Runs of equal keys, by where they start on each side. Between the common start and end, only if that is too long to score. */
function equalRuns(before: string[], after: string[]) {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [old = [], now = []] = [before, after].map((keys) => keys.slice(head, keys.length - tail));
  const runs = [{ oldAt: 0, newAt: 0, count: head }];
  let [oldAt, newAt] = [head, head];
  const isLong = old.length * now.length > MAX_GAP_CELLS;
  for (const { added, removed, count } of (isLong && diffArrays(old, now, { maxEditLength: MAX_EDITS })) || []) {
    if (!added && !removed) runs.push({ oldAt, newAt, count });
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return [...runs, { oldAt: before.length - tail, newAt: after.length - tail, count: tail }];
}

/** Too many to score each against each: equal keys are paired by a diff, and only what lies between them is scored. */
function byKey<Item>(before: Item[], after: Item[], score: Score<Item>, keyOf: (item: Item) => string) {
  let [oldFrom, newFrom] = [0, 0];
  return equalRuns(before.map(keyOf), after.map(keyOf)).flatMap(({ oldAt, newAt, count }) => {
    const pairs = inGap(before.slice(oldFrom, oldAt), after.slice(newFrom, newAt), score);
    for (let at = 0; at < count; at++) pairs.push([before[oldAt + at] as Item, after[newAt + at] as Item]);
    [oldFrom, newFrom] = [oldAt + count, newAt + count];
    return pairs;
  });
}

/** Long lists of equal length are paired by position. Other long lists get no pairs, since scoring is too slow. */
function inGap<Item>(before: Item[], after: Item[], score: Score<Item>): [Item, Item][] {
  if (before.length * after.length <= MAX_GAP_CELLS) return pairByScore(before, after, score);
  if (before.length !== after.length) return [];
  return before.map((item, at): [Item, Item] => [item, after[at] as Item]).filter((pair) => score(...pair) > 0);
}

/**
 * The pairs, in order, with the highest total score. A score of 0 forbids a pair, and a tie goes to the earlier item.
 * The work is bounded by counts, not by the clock, so that every server gives the same answer.
 */
export const bestPairs = <Item>(before: Item[], after: Item[], score: Score<Item>, keyOf: (item: Item) => string) =>
  before.length * after.length <= MAX_CELLS ? pairByScore(before, after, score) : byKey(before, after, score, keyOf);
