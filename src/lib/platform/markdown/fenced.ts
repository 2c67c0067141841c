/** A code fence that nothing in `text` can close. */
export function fenced(text: string, language = ""): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

const FENCED = /^ {0,3}(```|~~~)[\s\S]*?(^ {0,3}\1|$(?![\s\S]))/gm;

/** Markdown without its fenced blocks. One that is never closed takes the rest. */
export const withoutFences = (markdown: string) => markdown.replace(FENCED, "");
