import type { Span } from "@/lib/platform/credentials/credential";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { fencedBlocks, withoutBlankLines } from "./fences";

/** This many lines that look like a program's output count as a log. */
const LOG_LINES = 50;
/** This many consecutive lines count as a paste, whatever they look like. */
const PASTE_LINES = 100;
/** How many other lines may stand between two of a log's. */
const MAX_GAP_LENGTH = 8;

const OUTPUT =
  /\d\d:\d\d:\d\d|\b(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|ERR!|FATAL|PASS(?:ED)?|FAIL(?:ED)?)(?!\w)|^[\s>]{0,40}(?:\[[^\]]{2,40}\](?![(:])|at \S+[ :]|File "|\$ |[✓✔✗✘×●⎿]|#\d+ |\{"|(?:npm|yarn|pnpm|info|warn|debug|error|ok|not ok|test|GET|POST|Compiling|Downloading)[ :]|[\w.-]+ +\| )|\d ?ms\b|\[\d{1,2}m/;
const MARKDOWN = /^\s{0,40}(?:[-*+] |\d{1,3}[.)] |#{1,6} |\||```|~~~)/;

interface Line extends Span {
  text: string;
}

const linesOf = (text: string): Line[] =>
  Array.from(text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g), ({ 0: line, index }) => ({
    text: line.slice(0, 300).trimEnd(),
    start: index,
    end: index + line.length,
  }));

/** The first and last index of each run of at least `least` lines that fit, with gaps of at most `gap` lines. */
function* runsOf(lines: Line[], fits: (line: string) => boolean, least: number, gap: number) {
  let run = { first: 0, last: Number.NEGATIVE_INFINITY, count: 0 };
  for (const [index, line] of lines.entries()) {
    if (!fits(line.text)) continue;
    if (index - run.last - 1 > gap) {
      if (run.count >= least) yield run;
      run = { first: index, last: index, count: 0 };
    }
    run.last = index;
    run.count++;
  }
  if (run.count >= least) yield run;
}

const isContent = (line = "") => line !== "" && !/^\s*(?:```|~~~|#{1,6} )/.test(line);

function* unfencedLogs(text: string): Iterable<Span> {
  const lines = linesOf(text);
  const runs = [
    ...runsOf(lines, (line) => OUTPUT.test(line), LOG_LINES, MAX_GAP_LENGTH),
    ...runsOf(lines, (line) => line !== "" && !MARKDOWN.test(line), PASTE_LINES, 0),
  ];
  let reached = -1;
  for (let { first, last } of runs.sort((a, b) => a.first - b.first)) {
    if (last <= reached) continue;
    while (first > reached + 1 && isContent(lines[first - 1]?.text)) first--;
    while (isContent(lines[last + 1]?.text)) last++;
    reached = last;
    yield { start: lines[first]?.start ?? 0, end: lines[last]?.end ?? text.length };
  }
}

function isLongBlock(block: string): boolean {
  const lines = linesOf(block.trim()).slice(0, -1);
  return lines.length >= PASTE_LINES || lines.filter(({ text }) => OUTPUT.test(text)).length >= LOG_LINES;
}

/** Long terminal logs, each as a whole. */
export function longLogs(text: string): PrivacyFinding[] {
  const fenced = fencedBlocks(text).filter(({ start, end }) => isLongBlock(text.slice(start, end)));
  return [...fenced, ...unfencedLogs(text)].map((span) => ({
    kind: "log",
    label: "long log or paste",
    ...withoutBlankLines(text, span),
  }));
}
