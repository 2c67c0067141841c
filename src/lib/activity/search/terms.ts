// Words as Postgres stores and matches them. A term holds only letters, digits, marks and emoji, so quoting needs no escapes.
import { runsOf, wordsOf } from "./words";

/** Far more than the different words of any prose, and below Postgres's 1 MB for a vector. */
const MAX_CHARACTERS = 200_000;
/** Bounds the time for a text whose runs all differ while its words repeat. */
const MAX_WORDS = 100_000;
/** A prefix this short begins too many words to be expanded at search time, so it is stored as a word of its own. */
const SHORT = 2;

function* termsOf(text: string) {
  const seen = new Set<string>();
  let words = 0;
  for (const [run] of runsOf(text)) {
    if (seen.has(run)) continue;
    seen.add(run);
    for (const { term } of wordsOf(run)) {
      if (++words > MAX_WORDS) return;
      const [first, second = ""] = term;
      if (first) yield* [first, first + second, term];
    }
  }
}

/** The text of a `tsvector`. */
export function vectorOf(text: string): string {
  const terms = new Set<string>();
  let characters = 0;
  for (const term of termsOf(text)) {
    if (terms.has(term)) continue;
    characters += term.length;
    if (characters > MAX_CHARACTERS) break;
    terms.add(term);
  }
  return [...terms].map((term) => `'${term}'`).join(" ");
}

/** The text of a `tsquery`. */
export const tsqueryOf = (terms: string[]) =>
  terms.map((term) => ([...term].length > SHORT ? `'${term}':*` : `'${term}'`)).join(" & ");
