import { countBelow } from "../bisect";

export const lineStartsOf = (text: string) => [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];

/** Returns the line, counted from 1, of any offset in the text. */
export function lineFinder(text: string) {
  let starts: number[] | undefined;
  return (offset: number): number => {
    starts ??= lineStartsOf(text);
    return countBelow(starts, Math.max(0, offset) + 1);
  };
}
