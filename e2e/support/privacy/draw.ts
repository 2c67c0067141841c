// Every name and key is drawn from the seed, so none is committed and no rule can be fitted to one.
import fc from "fast-check";

export const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
export const DIGITS = "0123456789";
export const ALPHANUMERIC = UPPER + UPPER.toLowerCase() + DIGITS;
export const capital = (word: string) => word[0].toUpperCase() + word.slice(1);

export function drawFrom(seed: number) {
  let batch = 0;
  let pool: number[] = [];
  function below(count: number) {
    if (pool.length === 0) pool = fc.sample(fc.noBias(fc.nat()), { seed: seed * 1009 + batch++, numRuns: 4096 });
    return pool.pop() % count;
  }
  const pick = <Item>(items: ArrayLike<Item>) => items[below(items.length)];
  const text = (length: number, alphabet = ALPHANUMERIC) => Array.from({ length }, () => pick(alphabet)).join("");
  /** Can be said, and means nothing. */
  const word = () => Array.from({ length: 3 }, () => pick("bdfgklmnprstvz") + pick("aeiou")).join("") + pick("knrx");
  return {
    below,
    pick,
    text,
    word,
    hex: (length: number) => text(length, "0123456789abcdef"),
    digits: (length: number) => pick("23456789") + text(length - 1, DIGITS),
    base64: (length: number) => text(length, `${ALPHANUMERIC}+/`),
    urlSafe: (length: number) => text(length, `${ALPHANUMERIC}-_`),
    password: () => `${text(5 + below(5))}${pick(DIGITS)}${pick("!*_-")}${text(4 + below(5))}`,
    person: () => `${capital(word())} ${capital(word())}`,
  };
}

export type Draw = ReturnType<typeof drawFrom>;
