import { withoutBom } from "../text/bom";

/** The same text however it was saved: no byte order mark, and line feeds only. */
export const normalize = (source: string) => withoutBom(source).replace(/\r\n?/g, "\n");

/** The YAML front matter that opens a normalized source, with its two fences, or "". */
export function frontMatterOf(source: string): string {
  if (!/^---[ \t]*\n["']?[\w-]+["']?:/.test(source)) return "";
  const closing = /\n---[ \t]*(?=\n|$)/.exec(source);
  return closing ? source.slice(0, closing.index + closing[0].length) : "";
}

/** Text from a browser's text box, which knows only line feeds, with the line endings of the source that it goes into. */
export const withBreaksOf = (source: string, text: string) =>
  text.replace(/\r?\n/g, source.includes("\r\n") ? "\r\n" : "\n");

const MARKERS = /^(?:[ \t>]|(?:[-*+]|\d{1,9}[.)])[ \t]){0,200}(?:\[[ xX]\][ \t]+|#{1,6}[ \t]+)?/;

/** What opens a line before its text: indentation, and the signs of quotations, list items, tasks and headings. */
export const markersOf = (line: string) => MARKERS.exec(line)?.[0] ?? "";
