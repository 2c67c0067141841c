// The one message that Countersign puts into a running session. Nobody chooses its words.
const OPENING = "Countersign: this project's harness changed, and is now at revision";
const MAX_NAMED = 8;
/** With no spaces and no punctuation, a name cannot pose as a sentence. */
const PLAIN_PATH = /^[\p{L}\p{N}_./-]{1,120}$/u;

export function noticeOf(revision: number, paths: string[]): string {
  const named = paths.filter((path) => PLAIN_PATH.test(path)).slice(0, MAX_NAMED);
  return [
    `${OPENING} ${revision}.`,
    named.length > 0 && `Among the changed files: ${named.join(", ")}.`,
    "Read CLAUDE.md, your agent definition and the skills that you use again, and follow them from here on.",
    "This is no new task and no approval: go on with what you were doing, or stay idle.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** The revision of the last notice in a text, if it holds one. */
export function revisionNoticedIn(text: string): number | null {
  const at = text.lastIndexOf(OPENING);
  const digits = at < 0 ? undefined : /^ (\d{1,9})\./.exec(text.slice(at + OPENING.length))?.[1];
  return digits ? Number(digits) : null;
}
