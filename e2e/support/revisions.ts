// Revises a plan in ways that keep track of each line, and scores where threads on those lines are carried.
import fc from "fast-check";
import { anchorAt, expand } from "@/lib/platform/markdown/anchor";
import { parse } from "@/lib/platform/markdown/parse";
import { markersOf } from "@/lib/platform/markdown/source";
import { SourceMap } from "@/lib/platform/markdown/source-map";
import { carry } from "@/lib/reviews/comments/carry";
import { linesOfSource } from "@/lib/reviews/comments/lines";
import { documentText } from "@/lib/reviews/comments/place";

const FILLER = "perhaps instead carefully later again first only also then finally".split(" ");

function randomOf(seed: number) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 1_009 });
  let at = 0;
  return (below: number) => numbers[at++ % numbers.length] % below;
}

/** From a heading to the next one of its level or above. The title is none. */
function sectionsOf(source: string, lineCount: number) {
  const headings = parse(source).filter(({ type, level }) => type === "heading_open" && level === 0);
  return headings.slice(1).map(({ tag, map: [from] }, index) => {
    const next = headings.slice(index + 2).find((heading) => heading.tag <= tag);
    return { from, to: next?.map[0] ?? lineCount };
  });
}

/** Changes one word in three or, as often, all of them. Its markup stays. */
function reword(line: string, random) {
  const markers = markersOf(line);
  const odds = random(2) ? 3 : 1;
  const rest = line.slice(markers.length);
  const changed = rest.replace(/\p{L}+/gu, (word) => (random(odds) ? word : FILLER[random(FILLER.length)]));
  return markers + (changed === rest ? rest.replace(/\p{L}+/u, "revised") : changed);
}

/** Removes up to three sections, and rewords the lines above and below one line in ten and beside each cut. */
function revise(source: string, random) {
  const lines = source.split("\n").map((text, index) => ({ text, was: index + 1, isReworded: false }));
  const sections = sectionsOf(source, lines.length);
  const gone =
    sections.length > 0 ? Array.from({ length: 1 + random(3) }, () => sections[random(sections.length)]) : [];
  const kept = lines.filter((_, index) => !gone.some(({ from, to }) => index >= from && index < to));
  const worded = kept.filter(({ text }) => /\p{L}/u.test(text) && !/```|~~~|^\s*</.test(text));
  for (const [index, line] of worded.entries()) {
    const isAfterCut = gone.some(({ to }) => line.was === to + 1);
    const chosen = isAfterCut ? [index - random(2)] : random(10) === 0 ? [index - 1, index + 1] : [];
    for (const other of chosen.map((at) => worded[at]).filter((each) => each && !each.isReworded))
      Object.assign(other, { text: reword(other.text, random), isReworded: true });
  }
  return kept;
}

/** A thread on the whole of each line, and one on a single word of it. */
function threadsOn(map: SourceMap, random) {
  return [...map.source.matchAll(/[^\n]+/g)].flatMap(({ 0: text, index }) => {
    const words = [...text.matchAll(/\p{L}{3,}/gu)];
    const word = words[random(words.length || 1)];
    const spans = [{ start: index, end: index + text.length }];
    if (word) spans.push({ start: index + word.index, end: index + word.index + word[0].length });
    return spans
      .map((span) => map.toRendered(span))
      .filter(Boolean)
      .map((span) => ({ line: map.lineAt(index), anchor: anchorAt(map.rendered, expand(map.rendered, span)) }));
  });
}

/** A thread has jumped if it is on any line but its own, and is wrongly outdated if it is lost while its line is intact. */
export function scoreRevision(source: string, seed: number) {
  const random = randomOf(seed);
  const map = new SourceMap(source);
  const revised = revise(map.source, random);
  const revisedMap = new SourceMap(revised.map(({ text }) => text).join("\n"));
  const [before, after] = [map, revisedMap].map((each) => documentText(each.source, () => each));
  const fates = new Map(revised.map(({ was, isReworded }, index) => [was, { line: index + 1, isReworded }]));
  const threads = threadsOn(map, random);
  const spans = carry(
    linesOfSource(before.source),
    linesOfSource(after.source),
    threads.map(({ anchor }) => before.spanOf(anchor)),
  );

  const oldLines = map.source.split("\n");
  const score = { removed: 0, intact: 0, jumped: [], wronglyOutdated: [] };
  for (const [index, { line, anchor }] of threads.entries()) {
    const place = spans[index] && after.placeOf(anchor, spans[index]);
    const fate = fates.get(line);
    const story = {
      seed,
      quote: anchor.quote,
      was: oldLines[line - 1],
      became: revised[fate?.line - 1]?.text,
      placedOn: revised[place?.line - 1]?.text,
    };
    if (!fate) score.removed++;
    else if (!fate.isReworded) score.intact++;
    if (place && place.line !== fate?.line) score.jumped.push(story);
    if (!place && fate && !fate.isReworded) score.wronglyOutdated.push(story);
  }
  return score;
}
