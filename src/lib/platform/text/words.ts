import { isAscii } from "./scripts";

/** Only a dictionary can divide these into words. Han is left out: each of its characters counts as a word. */
const NEEDS_DICTIONARY = /[\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;
let words: Intl.Segmenter | undefined;

/** A pattern for a run of letters. It is bounded, since dividing takes more than linear time. */
export const LETTERS = String.raw`\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{M}\p{N}_]|\u200c){1,200}`;

/** The words in a run of letters: the run itself, unless its script has no spaces. */
export function divide(run: string): string[] {
  if (!NEEDS_DICTIONARY.test(run)) return [run];
  words ??= new Intl.Segmenter("en", { granularity: "word" });
  return Array.from(words.segment(run), ({ segment }) => segment);
}

const VOCABULARY = /\p{Ideographic}|(?:(?!\p{Ideographic})[\p{L}\p{M}\p{N}]){1,200}/gu;

/** A text's words, without its spaces and signs. */
export function wordsIn(text: string): string[] {
  if (isAscii(text)) return text.match(/[a-z\d]+/gi) ?? [];
  const runs = text.match(VOCABULARY) ?? [];
  return NEEDS_DICTIONARY.test(text) ? runs.flatMap(divide) : runs;
}
