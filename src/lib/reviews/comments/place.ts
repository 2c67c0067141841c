import { type Anchor, compactOf, locate, type Span } from "@/lib/platform/markdown/anchor";
import { normalize } from "@/lib/platform/markdown/source";
import type { SourceMap } from "@/lib/platform/markdown/source-map";
import { lineFinder, lineStartsOf } from "@/lib/platform/text/line-finder";
import { quoteOfLine } from "./line-quote";

/** Where a passage is in one version: its first line in the source, and its span of the compact text unless in a file. */
export type Place = { line: number; span: Span | null };

/** One version of a text that threads can be on: a review's document, or one side of a change set's file. */
export interface Text {
  /** Normalized. Passages are carried as spans of it. */
  source: string;
  /** For a passage that was chosen in this version. */
  spanOf(anchor: Anchor): Span | null;
  /** Null unless the span still reads as it was quoted. */
  placeOf(anchor: Anchor, span: Span): Place | null;
  /** Whether this version holds the original passage and its surroundings, as when a later version restores it. */
  repeats(anchor: Anchor): boolean;
}

/** `mapOf` parses the document. It is lazy, because carrying threads through a version needs no parse. */
export const documentText = (markdown: string, mapOf: () => SourceMap): Text => ({
  source: normalize(markdown),
  spanOf(anchor) {
    if (anchor.source) return anchor.source;
    const span = locate(mapOf().rendered, anchor);
    return span && mapOf().toSource(span);
  },
  placeOf(anchor, written) {
    const map = mapOf();
    const { start = 0, end = 0 } = map.toRendered(written) ?? {};
    const quote = compactOf(anchor.quote);
    // The span can be wider than the passage, by characters that the renderer adds.
    const at = map.rendered.compact.slice(start, end).indexOf(quote);
    return at < 0
      ? null
      : { line: map.lineAt(written.start), span: { start: start + at, end: start + at + quote.length } };
  },
  repeats: ({ prefix, quote, suffix }) => mapOf().rendered.compact.includes(compactOf(prefix + quote + suffix)),
});

export function fileText(text: string): Text {
  // Only line feeds count, as in the file's diff.
  const source = normalize(text.replace(/\r(?!\n)/g, " "));
  const lines = source.split("\n");
  const lineAt = lineFinder(source);
  const starts = lineStartsOf(source);
  const says = (index: number, { quote }: Anchor) =>
    compactOf(quoteOfLine(lines[index] ?? "")).includes(compactOf(quote));
  return {
    source,
    spanOf({ file }) {
      let first = (file?.line ?? 0) - 1;
      let last = first;
      // An empty line is recognised by its neighbours.
      while (first > 0 && lines[first]?.trim() === "") first--;
      while (last < lines.length - 1 && lines[last]?.trim() === "") last++;
      const [start, end] = [starts[first], starts[last]];
      if (start === undefined || end === undefined) return null;
      return { start, end: start + source.slice(start, end + (lines[last] ?? "").length).trimEnd().length };
    },
    placeOf(anchor, { start, end }) {
      for (let line = lineAt(end - 1); line >= lineAt(start); line--)
        if (says(line - 1, anchor)) return { line, span: null };
      return null;
    },
    repeats: ({ quote }) => source.includes(quote),
  };
}
