import { type Detector, runOf, type Span } from "./credential";
import { looksGenerated } from "./placeholders";
import { isScrambled } from "./shapes";

const ESCAPE =
  /\p{Default_Ignorable_Code_Point}|[^\P{Cc}\s]\[[\d;]{0,24}m|%(?:25)?([2-7][\da-fA-F])|\\(?:u00|x)([2-7][\da-fA-F])|&#[xX]([2-7][\da-fA-F]);|&#(\d{2,3});|\\([_/*-])|([\uFF01-\uFF5E])|\[([.@])\]/gu;
const FULL_WIDTH_OFFSET = 0xfee0;
/** As long as a large private key. */
const REACH = 4096;

function plainForm([, percent, escaped, entity, decimal, literal, wide, defanged]: RegExpExecArray): string {
  const hex = percent ?? escaped ?? entity;
  if (hex) return String.fromCharCode(Number.parseInt(hex, 16));
  if (decimal) return String.fromCharCode(Number(decimal));
  return wide ? String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET) : (literal ?? defanged ?? "");
}

/** Looks again without escapes, colour codes and invisible characters, and reports the text as it was written. */
export const throughEscapes = <Found extends Span>(detect: Detector<Found>): Detector<Found> =>
  function* (text) {
    if (text.search(ESCAPE) < 0) return;
    const origins = new Uint32Array(text.length + 1);
    const parts: string[] = [];
    let length = 0;
    let from = 0;
    const copyUpTo = (end: number) => {
      parts.push(text.slice(from, end));
      while (from < end) origins[length++] = from++;
    };
    // Whole lines that are far from any escape have been looked at as they are.
    const keepUpTo = (end: number) => {
      const stretch = end - from > 2 * REACH ? text.slice(from + REACH, end - REACH) : "";
      const [start, first, last] = [from + REACH, stretch.indexOf("\n"), stretch.lastIndexOf("\n")];
      if (first < last) {
        copyUpTo(start + first);
        from = start + last;
      }
      copyUpTo(end);
    };
    for (const match of text.matchAll(ESCAPE)) {
      keepUpTo(match.index);
      const plain = plainForm(match);
      parts.push(plain);
      if (plain) origins[length++] = from;
      from += match[0].length;
    }
    keepUpTo(text.length);
    origins[length] = text.length;
    for (const found of detect(parts.join(""))) {
      yield { ...found, start: origins[found.start] ?? 0, end: origins[found.end] ?? text.length };
    }
  };

/** Base64 may be wrapped at 64 or 76 columns. */
const ENCODED = new RegExp(
  String.raw`${runOf("\\w+/-", 20)}(?:\r?\n(?<=(?<![\w+/-])[A-Za-z\d+/]{64,76}\r?\n)[\w+/-]{20,}){0,512}={0,2}`,
  "g",
);
const TEXT = /^[\t\n\r -~]*$/;

function decode(run: string): string {
  if (/^[\da-f]+$/i.test(run)) return run.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)));
  const digits = run.replace(/[\s=]/g, "").replaceAll("-", "+").replaceAll("_", "/");
  return atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
}

/** A part of a text, and its decoded form. */
interface Run extends Span {
  plain: string;
}

/** Looks through all the runs at once, since each call of a detector has a cost of its own. `offset` is the run's in that text. */
function* detectIn<Found extends Span, Each extends Run>(runs: Each[], detect: Detector<Found>) {
  if (runs.length === 0) return;
  const findings = [...detect(runs.map(({ plain }) => plain).join("\n\n"))].sort((a, b) => a.start - b.start);
  let [at, offset] = [0, 0];
  for (const run of runs) {
    const next = offset + run.plain.length + 2;
    for (let found = findings[at]; found && found.start < next; found = findings[++at]) yield { found, run, offset };
    offset = next;
  }
}

/** For rules that can match only inside what `part` matches, which is little of most texts. */
export const onlyWithin = <Found extends Span>(part: RegExp, detect: Detector<Found>): Detector<Found> =>
  function* (text) {
    const runs = Array.from(text.matchAll(part), ({ 0: plain, index }) => ({
      start: index,
      end: index + plain.length,
      plain,
    }));
    for (const { found, run, offset } of detectIn(runs, detect)) {
      yield { ...found, start: run.start + found.start - offset, end: run.start + found.end - offset };
    }
  };

/** Looks inside base64 and hex that decode to text, and reports the whole run. */
export const throughEncodings = <Found extends Span & { label: string }>(detect: Detector<Found>): Detector<Found> =>
  function* (text) {
    const runs = [...text.matchAll(ENCODED)]
      .filter(([run]) => TEXT.test(decode(run.slice(0, 20))))
      .map(({ 0: run, index }) => ({ start: index, end: index + run.length, plain: decode(run) }));
    for (const { found, run } of detectIn(runs, detect)) {
      yield { ...found, label: `encoded ${found.label}`, start: run.start, end: run.end };
    }
  };

const BREAK = /\\?\r?\n[ \t>]{0,8}|["'] ?\+\s{0,12}["']|<!-- ?-->/g;
const BROKEN = new RegExp(
  String.raw`(?:(?:${BREAK.source})(?<=[\w.-]{4}(?:${BREAK.source}))(?=[\w.-]{0,40}(?:\d|[a-z][A-Z]))[\w.-]{4,512}(?![\w.=:-])){1,32}`,
  "g",
);
const FIRST_PIECE = /(?<=(?<![\w.-])([\w.-]{4,512}))/y;

/** Looks at a key that a terminal has wrapped, or that was written in pieces, and reports all of them. */
export const throughBreaks = (detect: Detector): Detector =>
  function* (text) {
    const runs = [...text.matchAll(BROKEN)].flatMap(({ 0: tail, index: at }) => {
      FIRST_PIECE.lastIndex = at;
      const first = FIRST_PIECE.exec(text)?.[1];
      if (!first) return [];
      const [run, index] = [first + tail, at - first.length];
      const rest = tail.split(BREAK).slice(1);
      const ordinary = rest.findIndex((piece) => !looksGenerated(piece) && !isScrambled(piece));
      const pieces = [first, ...rest.slice(0, ordinary < 0 ? undefined : ordinary)];
      const end = index + ([...run.matchAll(BREAK)][pieces.length - 1]?.index ?? run.length);
      return pieces.length > 1 ? { start: index, end, plain: pieces.join(""), first } : [];
    });
    for (const { found, run, offset } of detectIn(runs, detect)) {
      if (found.start === offset && found.end > offset + run.first.length)
        yield { ...found, start: run.start, end: run.end };
    }
  };
