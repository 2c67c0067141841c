import { fold, withoutCase } from "@/lib/platform/text/fold";
import { UNSPACED_LETTER } from "@/lib/platform/text/scripts";

interface Named {
  id: string;
  name: string;
}

interface Mention {
  start: number;
  end: number;
  userIds: string[];
}

/** After a Latin letter it is part of an email address. Other scripts put words and prefixes right before it. */
const AT_SIGN = /(?<![\p{sc=Latn}\d_])[@＠]/gu;
const BEGUN = new RegExp(`${AT_SIGN.source}([^@＠\\n]{0,40})$`, "u");

/** Whether a name is only the start of a longer word, or of an address's domain. */
function continues(text: string, start: number, end: number) {
  const after = text.slice(end, end + 2);
  if (/\p{L}/u.test(text[start - 1] ?? "") && /^\.\p{L}/u.test(after)) return true;
  if (/^(?:\p{M}|\u200c)/u.test(after)) return true;
  return /^[\p{L}\p{N}_]/u.test(after) && !UNSPACED_LETTER.test(text.slice(end - 1, end + 1));
}

/** Finds each "@Full Name". The longest name wins, and an email address mentions nobody. */
export function findMentions(text: string, people: Named[]): Mention[] {
  const longestFirst = people
    .map(({ id, name }) => ({ id, name, caseless: withoutCase(name) }))
    .sort((a, b) => b.name.length - a.name.length);
  const mentions: Mention[] = [];
  for (const { index: start } of text.matchAll(AT_SIGN)) {
    if (start < (mentions.at(-1)?.end ?? 0)) continue;
    const named = longestFirst.filter(({ name, caseless }) => {
      const end = start + 1 + name.length;
      return withoutCase(text.slice(start + 1, end)) === caseless && !continues(text, start, end);
    });
    const length = named[0]?.name.length;
    if (!length) continue;
    const userIds = named.filter(({ name }) => name.length === length).map(({ id }) => id);
    mentions.push({ start, end: start + 1 + length, userIds });
  }
  return mentions;
}

/** What has been typed of a mention that ends at the caret. */
export const begunMention = (text: string, caret: number) =>
  BEGUN.exec(text.slice(Math.max(0, caret - 50), caret))?.[1];

/** Whether to offer a name: by the start of any of its words, or by any part where spaces do not mark the words. */
export const completes = (begun: string, name: string) =>
  ` ${fold(name)}`.includes(UNSPACED_LETTER.test(begun) ? fold(begun) : ` ${fold(begun)}`);
