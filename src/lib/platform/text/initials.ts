import { RIGHT_TO_LEFT } from "./scripts";

/** A word's first letter. Thai and Lao write some vowels before the consonant that is spoken first. */
const INITIAL = /(?<=(?<![\p{L}\p{M}\p{N}'’]|\u200c)[เ-ไເ-ໄ]?)(?![เ-ไເ-ໄ])[\p{L}\p{N}]/gu;

export function initialsOf(name: string) {
  const [first = /\p{Extended_Pictographic}/u.exec(name)?.[0] ?? "?", ...rest] = name.normalize().match(INITIAL) ?? [];
  // Two Arabic letters would join, and read as a word.
  return [first, ...rest.slice(-1)].join(RIGHT_TO_LEFT.test(first) ? "\u200c" : "").toUpperCase();
}
