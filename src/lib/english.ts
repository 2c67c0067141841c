/** "a, b, or c" */
export const orList = new Intl.ListFormat("en", { type: "disjunction" });
/** "a, b, and c" */
export const andList = new Intl.ListFormat("en");

export const withArticle = (noun: string) => `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
export const capitalized = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);
