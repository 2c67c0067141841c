// Which line of one version became which line of the next. A plain diff cannot tell equal lines apart, so this one
// starts from the lines that occur once in each version, and pairs the others only within sections that correspond.

import { countWhile } from "@/lib/platform/bisect";
import { memoizeWeak } from "@/lib/platform/memoize";
import { wordsIn } from "@/lib/platform/text/words";
import { bestPairs } from "./best-pairs";
import { BODY, type Line } from "./lines";

type Pair = [before: Line, after: Line];

export interface Pairing {
  /** What each old line became, perhaps reworded. */
  partners: Map<Line, Line>;
  /** For a line that changed, the old and the new lines of its stretch of changes. */
  hunks: Map<Line, [before: Line[], after: Line[]]>;
}

const MIN_LINE_LIKENESS = 0.4;
const MIN_SECTION_LIKENESS = 0.35;
/** A line this long does not turn up in another section by chance. */
const MIN_MOVED_LENGTH = 40;
/** Likeness is judged by the opening of a line or a section. */
const MAX_SAMPLE = 2_000;
const MAX_SAMPLE_LINES = 60;

const wordsOf = memoizeWeak(({ text }: Line) => new Set(wordsIn(text.slice(0, MAX_SAMPLE).toLowerCase())));
const vocabularyOf = memoizeWeak(
  (lines: Line[]) => new Set(lines.slice(0, MAX_SAMPLE_LINES).flatMap((line) => [...wordsOf(line)])),
);
const textOf = (lines: Line[]) => lines.map(({ text }) => text).join("\n");
const textsOf = memoizeWeak((lines: Line[]) => new Set(lines.slice(0, MAX_SAMPLE_LINES).map(({ text }) => text)));

/** From 0 to 1: how much two sets share. */
function overlap(a: Set<string>, b: Set<string>, weightOf: (item: string) => number = () => 1): number {
  let [shared, total] = [0, 0];
  for (const item of a) {
    total += weightOf(item);
    if (b.has(item)) shared += 2 * weightOf(item);
  }
  for (const item of b) total += weightOf(item);
  return total && shared / total;
}

export const likenessOf = (a: Line, b: Line) => overlap(wordsOf(a), wordsOf(b));
export const countShared = (a: Line, b: Line) => [...wordsOf(a)].filter((word) => wordsOf(b).has(word)).length;

function lineScore(before: Line, after: Line): number {
  if (before.text === after.text) return 1;
  const likeness = likenessOf(before, after);
  return likeness >= MIN_LINE_LIKENESS ? 0.9 * likeness : 0;
}

/** The lines that occur once on each side, in their old order. */
function uniquePairs(before: Line[], after: Line[]): Pair[] {
  const [old, now] = [before, after].map((lines) => {
    const byKey = new Map<string, Line | null>();
    for (const line of lines) byKey.set(line.key, byKey.has(line.key) ? null : line);
    return byKey;
  });
  const pairs: Pair[] = [];
  for (const [key, line] of old ?? []) {
    const partner = line && now?.get(key);
    if (line && partner) pairs.push([line, partner]);
  }
  return pairs;
}

/** The most pairs that kept their order. */
function longestChain(pairs: Pair[]): Pair[] {
  type Link = { pair: Pair; previous?: Link };
  const ends: Link[] = [];
  for (const pair of pairs) {
    const length = countWhile(ends.length, (at) => (ends[at] as Link).pair[1].index < pair[1].index);
    ends[length] = { pair, previous: ends[length - 1] };
  }
  const chain: Pair[] = [];
  for (let link = ends.at(-1); link; link = link.previous) chain.push(link.pair);
  return chain.reverse();
}

/** The lines before the first heading of a level, and then each section of that level. */
function splitAt(level: number, lines: Line[]): [Line[], ...Line[][]] {
  const parts: [Line[], ...Line[][]] = [[]];
  for (const line of lines) {
    if (line.level === level) parts.push([]);
    parts.at(-1)?.push(line);
  }
  return parts;
}

const topLevelOf = (lines: Line[]) => lines.reduce((top, { level }) => Math.min(top, level), BODY);

/** For each line, the largest section around it that has none of the `fixed` lines. */
function looseSections(lines: Line[], fixed: Set<Line>, found = new Map<Line, Line[]>(), level = 1) {
  if (level === BODY) return found;
  for (const part of splitAt(level, lines)) {
    if (part[0]?.level !== level || part.some((line) => fixed.has(line))) looseSections(part, fixed, found, level + 1);
    else for (const line of part) found.set(line, part);
  }
  return found;
}

/** For each line, by its index, the heading above it. */
function headingsOf(lines: Line[]) {
  let heading: Line | undefined;
  return lines.map((line) => {
    if (line.level < BODY) heading = line;
    return heading?.key;
  });
}

/** Stretches of changes are looked into only if they hold one of the `wanted` lines. */
export function pairLines(oldLines: Line[], newLines: Line[], wanted: Set<Line>): Pairing {
  const pairing: Pairing = { partners: new Map(), hunks: new Map() };
  const taken = new Set<Line>();
  const isFree = (line: Line) => !taken.has(line);
  function take([before, after]: Pair) {
    pairing.partners.set(before, after);
    taken.add(before).add(after);
  }

  /** Visits what lies between the pairs, with the pair that follows. */
  function eachGap(before: Line[], after: Line[], pairs: Pair[], visit: (a: Line[], b: Line[], next?: Pair) => void) {
    let [oldAt, newAt] = [0, 0];
    for (const next of [...pairs, undefined]) {
      const [oldFrom, newFrom] = [oldAt, newAt];
      while (oldAt < before.length && before[oldAt] !== next?.[0]) oldAt++;
      while (newAt < after.length && after[newAt] !== next?.[1]) newAt++;
      const gap = oldAt > oldFrom ? before.slice(oldFrom, oldAt) : null;
      if (gap?.some((line) => wanted.has(line))) visit(gap, after.slice(newFrom, newAt), next);
      oldAt++;
      newAt++;
    }
  }

  function pairWithinSection(before: Line[], after: Line[]) {
    const pairs = bestPairs(before, after, lineScore, ({ text }) => text);
    pairs.forEach(take);
    const unchanged = pairs.filter(([a, b]) => a.text === b.text);
    eachGap(before, after, unchanged, (a, b) => {
      for (const line of a) pairing.hunks.set(line, [a, b]);
    });
  }

  let counts: Map<string, number> | undefined;
  /** Words that the whole plan repeats say little about which section this is. */
  function rarityOf(word: string) {
    if (!counts) {
      counts = new Map();
      for (const line of oldLines) for (const each of wordsOf(line)) counts.set(each, (counts.get(each) ?? 0) + 1);
    }
    return 1 / (counts.get(word) ?? 1) ** 2;
  }

  function sectionScore(before: Line[], after: Line[]): number {
    const [a, b] = [before[0] as Line, after[0] as Line];
    const heading = a.text === b.text ? 1 : overlap(wordsOf(a), wordsOf(b), rarityOf);
    const words = overlap(vocabularyOf(before), vocabularyOf(after), rarityOf);
    const lines = overlap(textsOf(before), textsOf(after));
    return Math.max(heading, words) >= MIN_SECTION_LIKENESS || lines >= 0.5 ? heading + words + lines : 0;
  }

  /** `next` is the pair after these lines. Unless it opens a section, the last sections here run on into it. */
  function pairSections(before: Line[], after: Line[], next?: Pair) {
    if (after.length === 0 || !before.some((line) => wanted.has(line))) return;
    const level = Math.min(topLevelOf(before), topLevelOf(after));
    if (level === BODY) return pairWithinSection(before, after);
    const [oldLead, ...old] = splitAt(level, before);
    const [newLead, ...now] = splitAt(level, after);
    const pairBodies = (a: Line[], b: Line[], following?: Pair) => {
      pairWithinSection(a.slice(0, 1), b.slice(0, 1));
      pairSections(a.slice(1), b.slice(1), following);
    };

    const runsOn = next?.every((line) => line.level > level);
    const [oldLast, newLast] = runsOn ? [old.pop(), now.pop()] : [];
    if (oldLast && newLast) pairBodies(oldLast, newLast, next);
    // A heading that came or went has split a section, or joined two.
    const joined = (lead: Line[], last?: Line[], other?: Line[]) =>
      last && !other ? [...lead, ...last.slice(1)] : lead;
    const leadRunsOn = runsOn && !(oldLast && newLast);
    pairSections(joined(oldLead, oldLast, newLast), joined(newLead, newLast, oldLast), leadRunsOn ? next : undefined);
    for (const [a, b] of bestPairs(old, now, sectionScore, textOf)) pairBodies(a, b);

    // The same lines, with a heading put over them or taken away.
    const [oldRest, newRest] = [old[0]?.slice(1) ?? oldLead, now[0]?.slice(1) ?? newLead].map((rest) =>
      rest.filter(isFree),
    );
    if (oldRest && newRest && textOf(oldRest) === textOf(newRest) && old.length + now.length === 1)
      pairWithinSection(oldRest, newRest);
  }

  function pairGaps(before: Line[], after: Line[], chain: Pair[]) {
    chain.forEach(take);
    eachGap(before, after, chain, (a, b, next) => pairSections(a.filter(isFree), b.filter(isFree), next));
  }

  function pairMoved(moved: Pair[], chain: Pair[]) {
    const fixed = new Set(chain.flat());
    const [oldSections, newSections] = [oldLines, newLines].map((lines) => looseSections(lines, fixed));
    const [oldHeadings, newHeadings] = [oldLines, newLines].map(headingsOf);
    const tried = new Set<Line[]>();
    for (const [before, after] of moved) {
      const [a, b] = [oldSections?.get(before), newSections?.get(after)];
      if (!a || !b || tried.has(a) || tried.has(b)) continue;
      tried.add(a).add(b);
      if (sectionScore(a, b) === 0) continue;
      pairGaps(a, b, longestChain(uniquePairs(a, b)));
      for (const line of [...a, ...b]) taken.add(line);
    }
    const isMoved = new Set(moved.map(([before, after]) => `${before.index} ${after.index}`));
    for (const [before, after] of moved) {
      const hasCompany = [-1, 1].some((by) => isMoved.has(`${before.index + by} ${after.index + by}`));
      const keptSection = oldHeadings?.[before.index] === newHeadings?.[after.index];
      if (hasCompany || keptSection || before.text.length >= MIN_MOVED_LENGTH) take([before, after]);
    }
  }

  const unique = uniquePairs(oldLines, newLines);
  const chain = longestChain(unique);
  if (chain.length < unique.length) {
    const inOrder = new Set(chain);
    pairMoved(
      unique.filter((pair) => !inOrder.has(pair)),
      chain,
    );
  }
  pairGaps(oldLines, newLines, chain);
  return pairing;
}
