import type { Span } from "@/lib/platform/credentials/credential";
import { isUncommon } from "@/lib/platform/personal-data/common-words";
import { wordsOf } from "@/lib/platform/personal-data/words";
import { withoutBlankLines } from "../fences";

const IMPORT = /^\W*(?:import|from|export \*|export \{|use|using|package|include|require)\b|\brequire\(|\bfrom ["']/;

/** Whether matching text is too particular to be shared by chance, as imports and boilerplate are. */
export function isDistinctive(copied: string): boolean {
  const lines = copied
    .split("\n")
    .filter((line) => !IMPORT.test(line))
    .map((line) => wordsOf(line.replace(/\bhttps?:\S+|(?:\.claude|\.ai)\/\S+/g, "")).filter(isUncommon))
    .filter((words) => words.length > 0);
  const words = new Set(lines.flat()).size;
  const unspaced = copied.match(/\p{Lo}/gu)?.length ?? 0;
  const isSeveralLines = lines.length >= 3 && words >= 3 && wordsOf(copied).length >= 8;
  return isSeveralLines || words >= (lines.length > 1 ? 5 : 6) || unspaced >= 20;
}

const REACH = 400;
const isLetter = (character: string) => /\p{L}/u.test(character);

/**
 * Widens a matching run of letters to a whole passage. It drops a partly matched word at either end, and adds the
 * surrounding brackets and numbers. A copy of several lines covers those lines whole.
 */
export function widened(text: string, run: Span): Span {
  let { start, end } = run;
  const inside = text.slice(start, end);
  if (isLetter(text.charAt(start - 1))) start += /^\p{L}{1,6}\P{L}+/u.exec(inside)?.[0].length ?? 0;
  if (isLetter(text.charAt(end))) end -= /\P{L}+\p{L}{1,6}$/u.exec(inside.slice(-REACH))?.[0].length ?? 0;
  const rest = text.slice(start, end).includes("\n") ? "[^\\r\\n]*" : "[^\\s`]*";
  const bare = "[^\\p{L}`~#\\r\\n]";
  const before = new RegExp(`(?<=((?:^${bare}+\\r?\\n)*${bare}*${rest}))`, "muy");
  const after = new RegExp(`${rest}${bare}*(?:(?:\\r?\\n)+${bare}+$)*`, "muy");
  const head = text.slice(Math.max(0, start - REACH), start);
  before.lastIndex = head.length;
  start -= before.exec(head)?.[1]?.length ?? 0;
  end += after.exec(text.slice(end, end + REACH))?.[0].length ?? 0;
  return withoutBlankLines(text, { start, end });
}
