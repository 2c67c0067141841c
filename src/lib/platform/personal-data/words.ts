export const setOf = (words: string) => new Set(words.trim().split(/\s+/));

/** A word, or one hump of a name in camel case. */
export const WORD = /\p{Lu}{2,}(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}|[\p{Lo}\p{Lm}\p{M}]+|\d+/gu;

export const wordsOf = (text: string) => (text.match(WORD) ?? []).map((word) => word.toLowerCase());
