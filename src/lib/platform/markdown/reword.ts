// A suggestion starts as the passage's plain text. On a formatted passage, only the words that differ are replaced.
import { diffArrays } from "diff";
import { countBelow } from "../bisect";
import { compactOf, expand, type Span } from "./anchor";
import { SourceMap } from "./source-map";

/** A replacement in the normalized source. */
export type Edit = Span & { text: string };

const MAX_CHANGED_WORDS = 500;
const MARKS = ["**", "__", "~~", "*", "_", "`"];

const spaced = (text: string) => text.replace(/\s+/g, " ");
const wordsOf = (text: string) =>
  [...text.matchAll(/[\p{L}\p{M}\p{N}]+|\S/gu)].map(({ 0: word, index }) => ({ word, start: index }));

/** The stretches of `before` that differ in `after`, with their new text. Null if there are too many. */
function changesBetween(before: string, after: string): Edit[] | null {
  const [old, next] = [wordsOf(before), wordsOf(after)];
  const parts = diffArrays(old, next, { comparator: (a, b) => a.word === b.word, maxEditLength: MAX_CHANGED_WORDS });
  if (!parts) return null;
  const changes: Edit[] = [];
  let [from, nextFrom, index, nextIndex] = [0, 0, 0, 0];
  function compareUpTo(to = before.length, nextTo = after.length) {
    let [was, text] = [before.slice(from, to), spaced(after.slice(nextFrom, nextTo))];
    if (spaced(was) === text) return;
    if (/^\s/.test(was) && text.startsWith(" ")) [was, text] = [was.trimStart(), text.slice(1)];
    const start = to - was.length;
    if (/\s$/.test(was) && text.endsWith(" ")) [was, text] = [was.trimEnd(), text.slice(0, -1)];
    changes.push({ start, end: start + was.length, text });
  }
  for (const { added, removed, count } of parts) {
    if (added) nextIndex += count;
    else if (removed) index += count;
    else
      for (let left = count; left > 0; left--) {
        const [kept, same] = [old[index++], next[nextIndex++]];
        if (!kept || !same) return null;
        compareUpTo(kept.start, same.start);
        [from, nextFrom] = [kept.start + kept.word.length, same.start + same.word.length];
      }
  }
  compareUpTo();
  return changes;
}

/** Widens the edit over emphasis marks that would be left unpaired or empty. */
function withMarks(source: string, edit: Edit, room: Span): Edit {
  for (const mark of MARKS) {
    const { start, end, text } = edit;
    const opens = source.slice(room.start, start).endsWith(mark);
    const closes = source.slice(end, room.end).startsWith(mark);
    const isOdd = source.slice(start, end).split(mark).length % 2 === 0;
    const isWhole = opens && closes && (text === "" || source.slice(start, end).includes(mark));
    if (!isWhole && !(isOdd && (opens || closes))) continue;
    const wider = { start: start - (opens ? mark.length : 0), end: end + (closes ? mark.length : 0), text };
    return withMarks(source, wider, room);
  }
  return edit;
}

/** Moves a change of the rendered text to the source. */
function toSource(map: SourceMap, { start, end, text }: Edit): Edit | null {
  const { source, rendered } = map;
  const shown = { start: countBelow(rendered.offsets, start), end: countBelow(rendered.offsets, end) };
  const character = (at: number) => (at < 0 ? null : map.toSource({ start: at, end: at + 1 }));
  // Between the neighbouring characters, all is markup and white space.
  const room = { start: character(shown.start - 1)?.end ?? 0, end: character(shown.end)?.start ?? source.length };
  const isSpace = (at: number) => /\s/.test(rendered.text[at] ?? " ");
  if (start === end) {
    // New words stay outside the formatting of the word beside them.
    const between = source.slice(room.start, room.end);
    const at = isSpace(start - 1) ? room.start + between.search(/[*_~`[]*$/) : room.start + between.search(/[^*_~`]|$/);
    return { start: at, end: at, text };
  }
  const written = shown.start < shown.end && map.toSource(shown);
  if (!written) return null;
  const edit = withMarks(source, { ...written, text }, room);
  if (isSpace(start)) edit.start = room.start + source.slice(room.start, edit.start).trimEnd().length;
  if (isSpace(end - 1)) edit.end = room.end - source.slice(edit.end, room.end).trimStart().length;
  return edit;
}

const INLINE = /^(?:em|strong|s|code|span|mark|a)$/;

/** For each character of the compact text, which block it is in and how it is formatted; and the blocks' tags. */
function formatsOf({ html }: SourceMap) {
  const characters: { block: number; format: string }[] = [];
  const blocks: string[] = [];
  const open: string[] = [];
  for (const [, closing, tag] of html.matchAll(/<(\/?)(\w+)[^>]*>|&[^;]*;|\S/g)) {
    if (!tag) characters.push({ block: blocks.length, format: open.join() });
    else if (tag === "br") continue;
    else if (!INLINE.test(tag)) blocks.push(closing + tag);
    else if (closing) open.pop();
    else open.push(tag);
  }
  return { characters, blocks: blocks.join() };
}

/** Whether the blocks are the same, and each character that was kept has its block and its formatting. */
function keepsFormats(map: SourceMap, result: SourceMap, changes: Edit[]): boolean {
  const [before, after] = [formatsOf(map), formatsOf(result)];
  let [at, shift] = [0, 0];
  function keepsUpTo(end: number) {
    for (; at < end; at++) {
      const [was, is] = [before.characters[at], after.characters[at + shift]];
      if (was?.block !== is?.block || was?.format !== is?.format) return false;
    }
    return true;
  }
  for (const change of changes) {
    const [start = 0, end = 0] = [change.start, change.end].map((offset) => countBelow(map.rendered.offsets, offset));
    if (!keepsUpTo(start)) return false;
    if (start < end && before.characters[start]?.block !== before.characters[end - 1]?.block) return false;
    shift += compactOf(change.text).length - (end - start);
    at = end;
  }
  return keepsUpTo(before.characters.length) && before.blocks === after.blocks;
}

/**
 * The edits after which a passage of one paragraph, heading or row reads exactly as `replacement`, and the words that
 * stay keep their formatting. Null if there are none.
 */
export function rewording(map: SourceMap, passage: Span, replacement: string): Edit[] | null {
  const leaf = map.leafAt(passage.start);
  if (!leaf || leaf.tag === "figure" || passage.end > leaf.shown.end) return null;
  const { start, end } = expand(map.rendered, passage);
  const { text } = map.rendered;
  const [quote, wanted] = [text.slice(start, end), replacement.trim()];
  if (wanted.split("\n").length > quote.split("\n").length) return null;
  const changes = changesBetween(quote, wanted)?.map((change) => ({
    ...change,
    start: start + change.start,
    end: start + change.end,
  }));
  if (!changes?.length) return null;

  const edits: Edit[] = [];
  let [source, at] = ["", 0];
  for (const change of changes) {
    const edit = toSource(map, leaf.tag === "tr" ? { ...change, text: change.text.replaceAll("|", "\\|") } : change);
    if (!edit || edit.start < at) return null;
    edits.push(edit);
    source += map.source.slice(at, edit.start) + edit.text;
    at = edit.end;
  }
  const result = new SourceMap(source + map.source.slice(at));
  const readsRight = spaced(result.rendered.text) === spaced(text.slice(0, start) + wanted + text.slice(end));
  return readsRight && keepsFormats(map, result, changes) ? edits : null;
}
