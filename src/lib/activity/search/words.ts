// Postgres's own parser depends on the database's locale and cannot divide Chinese, so words are found here.
import { fold } from "@/lib/platform/text/fold";

/** Scripts that put no spaces between words, or none inside compounds. */
const UNSPACED = String.raw`[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&[\p{L}\p{N}]]`;
const SPACED = String.raw`[[\p{L}\p{N}]--${UNSPACED}]`;
/** Marks, the soft hyphen and joiners belong to the letter before them. */
const ATTACHED = String.raw`[\p{M}\u00ad\u200c\u200d\uff9e\uff9f]`;
const EMOJI = String.raw`\p{Extended_Pictographic}(?:[\p{M}\p{Emoji_Modifier}]|\u200d\p{Extended_Pictographic}){0,16}`;

// Bounded repeats, because a match of millions of characters can overflow the engine's stack.
const RUN = new RegExp(
  `${SPACED}[${SPACED}${ATTACHED}]{0,9999}|${UNSPACED}[${UNSPACED}${ATTACHED}]{0,9999}|${EMOJI}`,
  "gv",
);
const STARTS_UNSPACED = new RegExp(`^${UNSPACED}`, "v");
const CHARACTER = new RegExp(`.${ATTACHED}{0,4}`, "gv");
const INNER_CAPITAL = /(?<=\p{Ll})\p{Lu}|(?<=\p{Lu})\p{Lu}(?=\p{Ll}{2})/gu;

const MAX_WORD_LENGTH = 32;
/** Longer runs are data, such as base 64, whose capitals begin nothing. */
const MAX_NAME_LENGTH = 64;
const GRAM = 3;

const termOf = (text: string) =>
  fold(text.slice(0, MAX_WORD_LENGTH * 2))
    .match(/[\p{L}\p{N}\p{M}\p{Extended_Pictographic}]/gu)
    ?.slice(0, MAX_WORD_LENGTH)
    .join("") ?? "";

interface Word {
  term: string;
  /** Where it begins in its run. */
  offset: number;
}

/** Stretches of letters and digits in one kind of script, and each emoji. */
export const runsOf = (text: string) => text.matchAll(RUN);

/** From each character, it and the next two. */
function gramsOf(run: string): Word[] {
  const characters = [...run.matchAll(CHARACTER)];
  const terms = characters.map(([character]) => termOf(character));
  return characters.map(({ index }, at) => ({ term: terms.slice(at, at + GRAM).join(""), offset: index }));
}

/** Every place in a run where a search may begin: "retryPolicy" is also found by "policy". */
export function wordsOf(run: string): Word[] {
  if (STARTS_UNSPACED.test(run)) return gramsOf(run);
  const capitals = run.slice(0, MAX_NAME_LENGTH).matchAll(INNER_CAPITAL);
  const offsets = [0, ...Array.from(capitals, ({ index }) => index)];
  return offsets.map((offset) => ({ term: termOf(run.slice(offset)), offset }));
}

const MAX_QUERY_TERMS = 16;

/** A text matches if each of these begins one of its words. */
export function queryTerms(query: string): string[] {
  const terms = [...runsOf(query)].flatMap(([run]) =>
    STARTS_UNSPACED.test(run)
      ? gramsOf(run)
          .filter((_gram, at, grams) => at === 0 || at + GRAM <= grams.length)
          .map(({ term }) => term)
      : termOf(run),
  );
  return [...new Set(terms.filter(Boolean))].slice(0, MAX_QUERY_TERMS);
}
