// Made on first use: the first formatter costs a process 15 ms, which most commands can do without.
function listOf(type: Intl.ListFormatType) {
  let formatter: Intl.ListFormat | undefined;
  return {
    format(words: Iterable<string>) {
      formatter ??= new Intl.ListFormat("en", { type });
      return formatter.format(words);
    },
  };
}

/** "a, b, or c" */
export const orList = listOf("disjunction");
/** "a, b, and c" */
export const andList = listOf("conjunction");

export const withArticle = (noun: string) => `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
