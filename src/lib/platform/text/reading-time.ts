const WORDS_PER_MINUTE = 230;

/** Scripts that put no spaces between words, and about how many of their characters are read in a word's time. */
const UNSPACED: [RegExp, number][] = [
  [/\p{Script=Han}+/gu, 1.3],
  [/[\p{Script=Hiragana}\p{Script=Katakana}ー]+/gu, 2.2],
  [/[\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}\p{Script=Tibetan}]+/gu, 5],
];

/** In whole minutes, and at least one. */
export function minutesToRead(text: string) {
  let [rest, words] = [text, 0];
  for (const [script, charactersPerWord] of UNSPACED) {
    rest = rest.replace(script, (run) => {
      words += run.length / charactersPerWord;
      return " ";
    });
  }
  for (const _ of rest.matchAll(/[\p{L}\p{N}]\S*/gu)) words++;
  return Math.max(1, Math.round(words / WORDS_PER_MINUTE));
}
