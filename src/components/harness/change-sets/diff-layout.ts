import { chunk } from "es-toolkit";
import type { Row } from "@/lib/harness/change-sets/diff";

/** A row of a file's diff, with its number on each side that has it. */
export interface Line {
  index: number;
  row: Row;
  before: number | null;
  after: number | null;
  /** The text of the line that replaced this one, or that this one replaced. */
  counterpart?: string;
}

/** Collapsed unchanged rows. */
interface Fold {
  start: number;
  count: number;
}

const CONTEXT = 3;
const MIN_FOLD_SIZE = 4;
/** Rows are put on the page this many at a time. */
const CHUNK = 80;

export function numbered(rows: Row[]): Line[] {
  let [before, after] = [0, 0];
  const lines: Line[] = rows.map((row, index) => ({
    index,
    row,
    before: row[0] === "+" ? null : ++before,
    after: row[0] === "-" ? null : ++after,
  }));
  for (const [left, right] of pairsOf(lines, true)) {
    if (left && right && left !== right) [left.counterpart, right.counterpart] = [right.row[1], left.row[1]];
  }
  return lines;
}

/** Splits lines into visible sections and folds. Lines at `pinned` are visible, as are folds that start at `opened`. */
export function sectionsOf(lines: Line[], pinned: number[], opened: number[]): (Line[] | Fold)[] {
  const shown = new Uint8Array(lines.length);
  const changed = lines.filter(({ row }) => row[0] !== " ").map(({ index }) => index);
  for (const index of [...changed, ...pinned]) shown.fill(1, Math.max(0, index - CONTEXT), index + CONTEXT + 1);
  for (const start of opened) for (let at = start; shown[at] === 0; at++) shown[at] = 1;
  const sections: (Line[] | Fold)[] = [];
  for (let [start, end] = [0, 1]; end <= lines.length; end++) {
    if (shown[end] === shown[start]) continue;
    const last = sections.at(-1);
    if (!shown[start] && end - start >= MIN_FOLD_SIZE) sections.push({ start, count: end - start });
    else if (Array.isArray(last)) for (const line of lines.slice(start, end)) last.push(line);
    else sections.push(lines.slice(start, end));
    start = end;
  }
  return sections;
}

/** One displayed row: a single line in a unified diff, or one line for each side in a split diff. */
export type Pair = (Line | undefined)[];

export function pairsOf(lines: Line[], isSplit: boolean): Pair[] {
  if (!isSplit) return lines.map((line) => [line]);
  const pairs: Pair[] = [];
  let firstUnpaired = 0;
  for (const line of lines) {
    const [sign] = line.row;
    const waiting = sign === "+" && pairs[firstUnpaired];
    if (waiting) waiting[1] = line;
    else pairs.push([sign === "+" ? undefined : line, sign === "-" ? undefined : line]);
    if (sign !== "-") firstUnpaired = waiting ? firstUnpaired + 1 : pairs.length;
  }
  return pairs;
}

export const chunksOf = <Item>(items: Item[]) => chunk(items, CHUNK);
