import { startOf } from "@/lib/platform/text/clip";
import { fold } from "@/lib/platform/text/fold";
import { runsOf, wordsOf } from "./words";

/** Plain text, never markup, so that a page can only show it. */
export type Highlighted = { text: string; match: boolean }[];

const BEFORE = 40;
const LENGTH = 200;
const PIECE = 2_000;
const MAX_PIECES = 25;
/** Markdown's punctuation, which is noise in one line of text. */
const MARKUP = /^[ \t>]{0,40}(?:#{1,6} |[-*+] (?:\[[ x]\] )?|```\w*|[-|: ]{3,200}$)|\*\*|`|(?<= )\||^\|/gm;

/** The length of the prefix of `text` that matches the term. Folding changes lengths, so it must be measured. */
function lengthOf(term: string, text: string) {
  let length = 0;
  for (const character of text) {
    if (fold(text.slice(0, length)).length >= term.length && !/\p{M}/u.test(character)) break;
    length += character.length;
  }
  return length;
}

function* matchesIn(text: string, terms: string[]) {
  for (const { 0: run, index } of runsOf(text)) {
    for (const { term, offset } of wordsOf(run)) {
      const found = terms.find((wanted) => term.startsWith(wanted));
      const start = index + offset;
      if (found) yield { start, end: start + lengthOf(found, run.slice(offset, offset + LENGTH)) };
    }
  }
}

const longestFirst = (terms: string[]) => terms.toSorted((a, b) => b.length - a.length);

export function highlight(text: string, terms: string[]): Highlighted {
  const parts: Highlighted = [];
  let done = 0;
  function extend(end: number, match: boolean) {
    if (end <= done) return;
    const last = parts.at(-1);
    if (last?.match === match) last.text += text.slice(done, end);
    else parts.push({ text: text.slice(done, end), match });
    done = end;
  }
  for (const { start, end } of matchesIn(text, longestFirst(terms))) {
    extend(start, false);
    extend(end, true);
  }
  extend(text.length, false);
  return parts;
}

/** Dividing text into words is slow, so only pieces that hold the term at all are divided. */
function find(text: string, term: string): number {
  for (let from = 0, divided = 0; from < text.length && divided < MAX_PIECES; from += PIECE) {
    const piece = text.slice(from, from + PIECE + LENGTH);
    if (!fold(piece).includes(term)) continue;
    divided++;
    // A piece can begin inside a word; the one before has seen that word whole.
    for (const { start } of matchesIn(piece, [term])) if (start > 0 || from === 0) return from + start;
  }
  return -1;
}

/** One line around the longest term, or the text's beginning if that term is only in the title. */
export function snippetOf(text: string, terms: string[]): Highlighted {
  const at = Math.max(find(text, longestFirst(terms)[0] ?? ""), 0);
  const lead = text.slice(Math.max(at - BEFORE, 0), at);
  const start = at > BEFORE ? at - lead.replace(/^.*\n|^\S*\s|^\p{M}+/su, "").length : 0;
  const end = start + startOf(text.slice(start, start + 2 * LENGTH), LENGTH).length;
  const line = text
    .slice(start, end)
    .replace(MARKUP, "")
    .replace(/[\p{Cs}\p{Bidi_Control}]/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  const isCut = start > 0 && text[start - 1] !== "\n";
  return highlight(`${isCut ? "…" : ""}${line}${end < text.length ? "…" : ""}`, terms);
}
