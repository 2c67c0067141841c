import { countBelow, countWhile } from "@/lib/platform/bisect";
import type { Span } from "@/lib/platform/markdown/anchor";
import { pairByScore } from "./best-pairs";
import type { Line } from "./lines";
import { countShared, likenessOf, type Pairing, pairLines } from "./pair-lines";

/** The characters of some lines without white space and emphasis, so that wrapping and formatting do not count. */
type Letters = { text: string; offsets: number[] };

const MAX_CONTEXT = 32;
/** To match on another line, a passage and its unchanged surroundings must be this long, to rule out chance. */
const MIN_EVIDENCE = 16;
const MIN_LEAD = 0.25;
const MAX_REPEATS = 50;
const MAX_RIVALS = 50;

function lettersOf(lines: Line[]): Letters {
  let text = "";
  const offsets: number[] = [];
  for (const line of lines) {
    for (const { 0: run, index } of line.text.matchAll(/[^\s*_`~\\]+/g)) {
      text += run;
      for (let at = 0; at < run.length; at++) offsets.push(line.start + index + at);
    }
  }
  return { text, offsets };
}

/** Whether a word runs on across this place, as it does in "15" before the 5. */
const isInWord = ({ text, offsets }: Letters, at: number) =>
  offsets[at] === (offsets[at - 1] ?? Number.NaN) + 1 &&
  /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]{2}$/u.test(text.slice(at - 1, at + 1));

/** Where a string occurs. Null if too often to weigh each. */
function occurrences(text: string, wanted: string): number[] | null {
  const found: number[] = [];
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
    if (found.push(at) > MAX_REPEATS) return null;
  }
  return found;
}

/** A very common passage is kept if the text on one side of it is unchanged, or if its surroundings are unique. */
function mapThroughCommon(before: string, after: string, own: number, length: number): number | undefined {
  if (after.slice(0, own + length) === before.slice(0, own + length)) return own;
  if (after.slice(own - before.length) === before.slice(own)) return own + after.length - before.length;
  const from = Math.max(0, own - MAX_CONTEXT);
  const [old, now] = [before, after].map((text) => occurrences(text, before.slice(from, own + length + MAX_CONTEXT)));
  return old?.length === 1 && now?.length === 1 ? (now[0] as number) + own - from : undefined;
}

/** Finds a passage in lines that changed. Where it occurs there several times, its surroundings tell which. */
function mapSpan(before: Letters, after: Letters, span: Span, minEvidence: number): Span | null {
  const own = countBelow(before.offsets, span.start);
  const passage = before.text.slice(own, countBelow(before.offsets, span.end));
  const { length } = passage;
  if (length === 0) return null;
  const edgesAt = (letters: Letters, at: number) => `${isInWord(letters, at)} ${isInWord(letters, at + length)}`;
  const [old, now] = [before, after].map((letters) =>
    occurrences(letters.text, passage)?.filter((at) => edgesAt(letters, at) === edgesAt(before, own)),
  );
  function score(a: number, b: number) {
    let [left, right] = [0, 0];
    const agrees = (by: number) => before.text[a + by] !== undefined && before.text[a + by] === after.text[b + by];
    while (left < MAX_CONTEXT && agrees(-1 - left)) left++;
    while (right < MAX_CONTEXT && agrees(length + right)) right++;
    return length + left + right >= minEvidence ? 1 + left + right : 0;
  }
  const at =
    old && now
      ? pairByScore(old, now, score).find(([a]) => a === own)?.[1]
      : mapThroughCommon(before.text, after.text, own, length);
  return at === undefined ? null : { start: after.offsets[at] ?? 0, end: (after.offsets[at + length - 1] ?? 0) + 1 };
}

const lineAt = (lines: Line[], offset: number) =>
  lines[countWhile(lines.length, (at) => (lines[at] as Line).start + (lines[at] as Line).text.length <= offset)];

/** Where several changed lines had the passage and fewer have it now, a line must be clearly the passage's own. */
function isContested(own: Line, span: Span, candidate?: Line, [before, after]: [Line[], Line[]] = [[], []]) {
  const passage = own.text.slice(Math.max(0, span.start - own.start), span.end - own.start);
  function holdersNear(lines: Line[], { index }: Line) {
    const at = countWhile(lines.length, (each) => (lines[each] as Line).index < index);
    return lines.slice(Math.max(0, at - MAX_RIVALS), at + MAX_RIVALS).filter(({ text }) => text.includes(passage));
  }
  const holders = holdersNear(before, own);
  if (!candidate || holders.length <= holdersNear(after, candidate).length) return false;
  const bar = likenessOf(own, candidate) - MIN_LEAD;
  return holders.some((rival) => rival !== own && likenessOf(rival, candidate) > bar);
}

function carrier(before: Line[], after: Line[], { partners, hunks }: Pairing) {
  const known = new Map<string, Letters>();
  function lettersBetween(lines: Line[], first: Line, last: Line) {
    const key = `${lines === before} ${first.index} ${last.index}`;
    const letters = known.get(key) ?? lettersOf(lines.slice(first.index, last.index + 1));
    known.set(key, letters);
    return letters;
  }

  return (span: Span, first: Line, last: Line): Span | null => {
    const [from, to] = [partners.get(first), partners.get(last)];
    const isUnchanged = (line: Line, at: number) => line.text === after[(from as Line).index + at]?.text;
    if (from && before.slice(first.index, last.index + 1).every(isUnchanged)) {
      const end = after[from.index + last.index - first.index] as Line;
      return { start: span.start + from.start - first.start, end: span.end + end.start - last.start };
    }
    const within = (minEvidence: number, a?: Line, b?: Line, c?: Line, d?: Line) =>
      a && b && c && d ? mapSpan(lettersBetween(before, a, b), lettersBetween(after, c, d), span, minEvidence) : null;
    // Rewrapping a paragraph moves words to other lines of their hunk.
    const [oldTop = [first], newTop = [from]] = hunks.get(first) ?? [];
    const [oldEnd = [last], newEnd = [to]] = hunks.get(last) ?? [];
    // Lines with only one word in common may be alike through the passage alone.
    const isOwnLine = from && countShared(first, from) > 1;
    const onLine = isOwnLine ? 0 : Math.min(MIN_EVIDENCE, lettersBetween(before, first, last).text.length);
    const found =
      within(onLine, first, last, from, to) ??
      within(MIN_EVIDENCE, oldTop[0], oldEnd.at(-1), newTop[0] ?? from ?? to, newEnd.at(-1) ?? to ?? from);
    return found && first === last && isContested(first, span, lineAt(after, found.start), hunks.get(first))
      ? null
      : found;
  };
}

/** Where passages of one source are in another, by the diff between the two. Null for one that is gone or reworded. */
export function carry(before: Line[], after: Line[], spans: Span[]): (Span | null)[] {
  const ends = spans.map(({ start, end }) => [lineAt(before, start), lineAt(before, end - 1)]);
  const wanted = new Set(ends.flat().filter((line) => line !== undefined));
  const carryOne = carrier(before, after, pairLines(before, after, wanted));
  return spans.map((span, index) => {
    const [first, last] = ends[index] ?? [];
    return first && last ? carryOne(span, first, last) : null;
  });
}
