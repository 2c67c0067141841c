// Whether a later text still has what reviewers changed. Wrapping and indentation do not count.
import { alignLines } from "@/lib/platform/diff/lines";

/** A line that an edit replaced, added (`before` is empty) or removed (`after` is empty). */
export interface Change {
  /** The version that the edit made. */
  version: number;
  before: string;
  after: string;
}

/** Words kept on each side of a replacement, so that it is recognised in a line that has changed elsewhere. */
const CONTEXT = 2;
/** Each search reads the whole text. Past this many, only whole lines are compared. */
const MAX_SEARCHES = 200;

const linesOf = (text: string) =>
  text
    .split("\n")
    .map((line) => line.replace(/\s+/g, " ").trim())
    .filter(Boolean);

/** A word, or one character of a script that has no spaces, or any other character. */
const piecesOf = (line: string) => line.match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]+ ?|. ?/gu) ?? [];

/** The part of each line that differs, with a little of what is around it. */
function phrasesOf({ before, after }: Change) {
  const [old, next] = [piecesOf(before), piecesOf(after)];
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === next[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  const phrase = (pieces: string[]) =>
    pieces
      .slice(Math.max(0, head - CONTEXT), pieces.length - Math.max(0, tail - CONTEXT))
      .join("")
      .trim();
  return { old: phrase(old), next: phrase(next) };
}

function keptIn(text: string) {
  const all = linesOf(text);
  const [lines, flowing] = [new Set(all), all.join(" ")];
  let searches = 0;
  return (change: Change): boolean => {
    if (!change.after) return !lines.has(change.before);
    if (lines.has(change.after)) return true;
    if (lines.has(change.before) || searches++ >= MAX_SEARCHES) return false;
    const { old, next } = phrasesOf(change);
    // Where words were only cut from an end, the new phrase is part of the old one.
    return flowing.includes(next) && !(old.includes(next) && flowing.includes(old));
  };
}

export interface EditedText {
  version: number;
  before: string;
  after: string;
}

function changesOf({ version, before, after }: EditedText): Change[] {
  const [old, next] = [linesOf(before), linesOf(after)];
  const remaining = new Set(next);
  return alignLines(old, next).flatMap((run) => {
    if (run.isSame) return [];
    if (run.before.length === run.after.length)
      return run.after.map((line, index) => ({ version, before: run.before[index] ?? "", after: line }));
    return [
      ...run.before.filter((line) => !remaining.has(line)).map((line) => ({ version, before: line, after: "" })),
      ...run.after.map((line) => ({ version, before: "", after: line })),
    ];
  });
}

/** The changes that `text` lacks or rewords. One that a later edit undid does not count. `edits` are in order. */
export function lackingIn(text: string, edits: EditedText[]): Change[] {
  let standing: Change[] = [];
  for (const edit of edits) {
    const [wasKept, isKept] = [keptIn(edit.before), keptIn(edit.after)];
    standing = [...standing.filter((change) => isKept(change) || !wasKept(change)), ...changesOf(edit)];
  }
  const isKept = keptIn(text);
  return standing.filter((change) => !isKept(change));
}
