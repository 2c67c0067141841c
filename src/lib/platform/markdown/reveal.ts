import { describeInvisible, replaceInvisible } from "./invisible";

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
export const escapeHtml = (text: string) => text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? "");

/**
 * The table parser trims these blank characters off its cells, so they travel between NULs, which `textHtml` removes.
 * A NUL of the source's own becomes its visible symbol.
 */
export const guardBlanks = (source: string) =>
  source.replaceAll("\0", "␀").replace(/[\v\f\u2028\u2029\uFEFF]+/g, "\0$&\0");

type Revealed = "character" | "comment" | "definition" | "title" | "image" | "info" | "cells" | "nesting";

/** Every `<mark>` in a document is something that an ordinary renderer would not have shown. */
export const revealed = (what: Revealed, html: string) => `<mark class="md-${what}">${html}</mark>`;
export const countRevealed = (html: string) => html.split("<mark ").length - 1;

/** The only way from a document's text into HTML. */
export const textHtml = (text: string) =>
  replaceInvisible(escapeHtml(text.replaceAll("\0", "")), (run) =>
    revealed("character", escapeHtml(describeInvisible(run))),
  );

/** Raw HTML as text, with its comments marked. */
export const rawHtml = (text: string) =>
  text
    .split(/(<!--[\s\S]*?(?:-->|$))/)
    .map((part, index) => (index % 2 ? revealed("comment", textHtml(part)) : textHtml(part)))
    .join("");

const MAX_GAP = 80;
const TAB_WIDTH = 4;

/** Code does not wrap, so a wide gap could push the rest of a line out of sight. */
export const codeHtml = (code: string) =>
  textHtml(code).replace(/[^\S\n]{20,}/g, (gap, at: number, html: string) => {
    const width = gap.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
    const endsLine = (html[at + gap.length] ?? "\n") === "\n";
    return width < MAX_GAP || endsLine ? gap : ` ${revealed("character", `${gap.length} blanks`)} `;
  });
