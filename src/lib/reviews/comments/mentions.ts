interface Named {
  id: string;
  name: string;
}

interface Mention {
  start: number;
  end: number;
  userIds: string[];
}

const WORD_CHARACTER = /[\p{L}\p{N}_]/u;

/** Finds each "@Full Name". The longest name wins, and an email address mentions nobody. */
export function findMentions(text: string, people: Named[]): Mention[] {
  const longestFirst = people.toSorted((a, b) => b.name.length - a.name.length);
  const mentions: Mention[] = [];
  for (const { index: start } of text.matchAll(/(?<![\p{L}\p{N}_])@/gu)) {
    if (start < (mentions.at(-1)?.end ?? 0)) continue;
    const named = longestFirst.filter(({ name }) => {
      const end = start + 1 + name.length;
      return text.slice(start + 1, end).toLowerCase() === name.toLowerCase() && !WORD_CHARACTER.test(text[end] ?? "");
    });
    const length = named[0]?.name.length;
    if (!length) continue;
    const userIds = named.filter(({ name }) => name.length === length).map(({ id }) => id);
    mentions.push({ start, end: start + 1 + length, userIds });
  }
  return mentions;
}
