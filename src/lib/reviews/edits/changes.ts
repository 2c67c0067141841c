// Whether a later text still has what reviewers changed. Wrapping, indentation and numbering do not count.
import { alignLines } from "@/lib/platform/diff/lines";

/** A line that an edit replaced, added (`before` is empty) or removed (`after` is empty). */
export interface Change {
  /** The version that the edit made. */
  version: number;
  before: string;
  after: string;
  /** For a line that was moved or is repeated, which is known only by its place: the two lines around the change. */
  seam?: { old: string; next: string };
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

const keyOf = (line: string) => line.replace(/^(?:\d{1,3}[.)]|[-*+]) /, "");

/** The line at `index` with the one before it. */
const seamAt = (lines: string[], index: number) => `${keyOf(lines[index - 1] ?? "")}\n${keyOf(lines[index] ?? "")}`;

/** A word, or one character of a script that has no spaces, or any other character. */
const piecesOf = (line: string) => line.match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{N}]+ ?|. ?/gu) ?? [];

/** The part of each line that differs, with a little of what is around it. */
function phrasesOf({ before, after }: Change) {
  const [old, next] = [piecesOf(keyOf(before)), piecesOf(keyOf(after))];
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
  const [lines, flowing] = [new Set(all.map(keyOf)), all.join(" ")];
  const seams = new Set([...all, ""].map((_, index) => seamAt(all, index)));
  let searches = 0;
  return (change: Change): boolean => {
    const { seam, before, after } = change;
    if (seam && seams.has(seam.old) && !seams.has(seam.next)) return false;
    if (!after) return Boolean(seam) || !lines.has(keyOf(before));
    if (lines.has(keyOf(after))) return true;
    if (lines.has(keyOf(before)) || searches++ >= MAX_SEARCHES) return false;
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
  const [earlier, remaining] = [new Set(old.map(keyOf)), new Set(next.map(keyOf))];
  let [oldAt, nextAt] = [0, 0];
  return alignLines(old, next, keyOf).flatMap((run) => {
    const seam = { old: seamAt(old, oldAt), next: seamAt(next, nextAt) };
    oldAt += run.before.length;
    nextAt += run.after.length;
    if (run.isSame) return [];
    function change(before: string, after: string): Change {
      const isElsewhereToo = after ? earlier.has(keyOf(after)) : remaining.has(keyOf(before));
      return { version, before, after, ...(isElsewhereToo && { seam }) };
    }
    if (run.before.length === run.after.length)
      return run.after.map((line, index) => change(run.before[index] ?? "", line));
    return [...run.before.map((line) => change(line, "")), ...run.after.map((line) => change("", line))];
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
