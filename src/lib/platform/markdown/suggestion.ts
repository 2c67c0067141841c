import { Refusal } from "../refusal";
import { bomOf } from "../text/bom";
import { compactOf, expand, type Span } from "./anchor";
import { type Edit, rewording } from "./reword";
import { markersOf, withBreaksOf } from "./source";
import { SourceMap } from "./source-map";
import { textOf } from "./text";

/** A document's elements and compact text. Links are left out, as their addresses are in the text. */
const shapeOf = (html: string) => compactOf(html.replace(/<\/?a\b[^>]*>|<br>/g, "").replace(/<(\w+) [^>]*>/g, "<$1>"));

/** A shape before, in and after a span of its text. */
function cut(shape: string, { start, end }: Span): [string, string, string] {
  const pieces = /<[^>]*>|&[^;]*;|./gs;
  let [from, seen] = [0, 0];
  for (let piece = pieces.exec(shape); piece && seen < end; piece = seen < end ? pieces.exec(shape) : null) {
    if (!piece[0].startsWith("<") && seen++ === start) from = piece.index;
  }
  return [shape.slice(0, from), shape.slice(from, pieces.lastIndex), shape.slice(pieces.lastIndex)];
}

const EMPTY = /<(?!t[dh]>)(\w+)>(?:<input>|<td><\/td>)*<\/\1>/g;

function withoutEmpty(shape: string): string {
  const pruned = shape.replace(EMPTY, "");
  return pruned === shape ? shape : withoutEmpty(pruned);
}

/** Counts the bullets, quotation bars and headings that stand with no text beside them. */
const countBare = (shape: string) =>
  shape.match(/<(?:li|blockquote|h\d)>(?:<p>(?:<input>)?)?(?:<\/|<[uo]l>)/g)?.length ?? 0;

function isClosedInline(shape: string): boolean {
  const inner = shape.replace(/<(em|strong|s|code|span|mark)>[^<]*<\/\1>/g, "");
  return inner === shape ? !shape.includes("<") : isClosedInline(inner);
}

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]+/gu, "");

function linesAround(source: string, { start, end }: Span) {
  const from = source.slice(0, start).lastIndexOf("\n") + 1;
  const to = source.includes("\n", end) ? source.indexOf("\n", end) : source.length;
  return { from, to, lead: source.slice(from, start), trail: source.slice(end, to) };
}

/** Ways to remove a passage: with the lines that it fills, with the emphasis that it fills, or by itself. */
function removals({ source }: SourceMap, written: Span): Edit[] {
  const wide = { ...written };
  while (/[*_~`]/.test(source[wide.start - 1] ?? "") && source[wide.start - 1] === source[wide.end]) {
    wide.start--;
    wide.end++;
  }
  const { from, to, lead, trail } = linesAround(source, wide);
  const fillsLines = !/[^\s|*_~`]/.test(lead.slice(markersOf(lead).length) + trail);
  // Two blank lines would meet.
  const blank = source[to + 1] === "\n" && (from === 0 || source[from - 2] === "\n") ? 1 : 0;
  const lines = { start: from, end: to + 1 + blank };
  const upToNextLine = { start: wide.start, end: to + 1 + markersOf(source.slice(to + 1, to + 200)).length };
  const space = lead.endsWith(" ") && trail.startsWith(" ") ? 1 : 0;
  const alone = [{ ...wide, end: wide.end + space }, written];
  return (fillsLines ? [lines, upToNextLine, ...alone] : alone).map((span) => ({ ...span, text: "" }));
}

/** The replacement as its place needs it: further lines stay in their list or quotation, and a pipe in its cell. */
function fitted(map: SourceMap, passage: Span, written: Span, replacement: string): string {
  const leaf = map.leafAt(passage.start);
  const { lead } = linesAround(map.source, written);
  const blanked = (markers: string) => markers.replace(/[^>\t]/g, " ");
  const lines = replacement.split(/\r\n?|\n/);
  if (leaf?.tag === "figure") {
    const ownIndent = linesAround(map.rendered.text, expand(map.rendered, passage)).lead;
    return lines.join(`\n${blanked(lead.slice(0, Math.max(0, lead.length - ownIndent.length)))}`);
  }
  const markers = markersOf(map.source.slice(leaf?.written.start, written.start));
  const text = lines
    .map((line) => line.trimStart())
    .join("\n")
    .trimEnd();
  const spaced = /^ /.test(replacement) ? ` ${text}` : text;
  return (leaf?.tag === "tr" ? spaced.replace(/(?<!\\)\|/g, "\\|") : spaced).replaceAll("\n", `\n${blanked(markers)}`);
}

/** Makes an edit in the source as it was saved, whose byte order mark and other line endings stay. */
function edited(markdown: string, { start, end, text }: Edit): string {
  const [from, to] = [start, end].map((offset) => {
    let at = offset + bomOf(markdown).length;
    for (const { index } of markdown.matchAll(/\r\n/g)) if (index < at) at++;
    return at;
  });
  return markdown.slice(0, from) + withBreaksOf(markdown, text) + markdown.slice(to);
}

const declined = (reason: string) => new Refusal("invalid", `${reason} Make the change with Edit.`);

/**
 * A document with a passage of its compact text replaced. The result is parsed again, and refused unless all else is as
 * it was. Removing the whole text of an item, row or other element removes the element.
 */
export function applySuggestion(markdown: string, map: SourceMap, passage: Span, replacement: string): string {
  const written = map.toSource(passage);
  if (!written) throw declined("This passage cannot be matched with the Markdown.");
  const [head, middle, tail] = cut(shapeOf(map.html), passage);
  const shapeAfter = (result: string) => shapeOf(new SourceMap(result).html);

  if (replacement.trim() === "") {
    const rest = head + (middle.match(/<[^>]*>/g) ?? []).join("") + tail;
    const expected = withoutEmpty(rest);
    const before = countBare(head + middle + tail);
    for (const result of new Set(removals(map, written).map((edit) => edited(markdown, edit)))) {
      const shape = shapeAfter(result);
      if (withoutEmpty(shape) === expected && countBare(shape) <= before) return result;
    }
    throw declined("Removing this passage would change the structure around it.");
  }

  if (middle.includes("<")) {
    const edits = rewording(map, passage, replacement);
    if (!edits) throw declined("This replacement would lose the formatting or the blocks inside its passage.");
    return edits.reduceRight(edited, markdown);
  }
  const result = edited(markdown, { ...written, text: fitted(map, passage, written, replacement) });
  const shape = shapeAfter(result);
  const inserted = shape.slice(head.length, shape.length - tail.length);
  const isInPlace = shape === head + inserted + tail && isClosedInline(inserted);
  if (isInPlace && lettersOf(textOf(inserted)) === lettersOf(replacement)) return result;
  throw declined("This replacement would change the structure around it.");
}
