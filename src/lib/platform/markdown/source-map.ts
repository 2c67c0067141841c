import { diffArrays } from "diff";
import { countBelow, countWhile } from "../bisect";
import { lineFinder, lineStartsOf } from "../text/line-finder";
import { compactOf, type IndexedText, indexText, type Span } from "./anchor";
import { type Block, blocksOf, htmlOf } from "./blocks";
import { codeHtml } from "./reveal";
import { markersOf, normalize } from "./source";
import { textOf } from "./text";

/** The smallest block whose source lines are known: a paragraph, a heading, a table row or a block of code. */
interface Leaf {
  tag: string;
  html: string;
  /** In the compact text, and in the source. */
  shown: Span;
  written: Span;
  /** For each character of `shown`, where it is in the source. */
  origins?: Uint32Array;
}

const MARKUP = /[!-/:-@[-`{-~]/;
const MAX_EDITS = 500;

/** Pairs characters where the source differs only by added punctuation. Null if it differs in other ways. */
function pairSkippingMarkup(shown: string, written: string): number[] | null {
  const pairs: number[] = [];
  for (let at = 0; pairs.length < shown.length; at++) {
    if (written[at] === shown[pairs.length]) pairs.push(at);
    else if (!MARKUP.test(written[at] ?? "")) return null;
  }
  return pairs;
}

const wordsOf = (text: string) => text.match(/&#?\w+;|[\p{L}\p{N}]+|\S/gu) ?? [];

/** Pairs the characters of two compact texts by a diff of their words, for entities, reference links and the like. */
function pairByWords(shown: string, written: string): number[] {
  const changes = diffArrays(wordsOf(shown), wordsOf(written), { maxEditLength: MAX_EDITS });
  const pairs: number[] = [];
  let at = 0;
  /** Each character takes its next occurrence. One that the renderer added goes with its neighbour. */
  function pairLoosely(characters: string, within: string) {
    let next = 0;
    for (const character of characters.split("")) {
      next += within.slice(next, next + MAX_EDITS).indexOf(character) + 1;
      pairs.push(within ? at + Math.max(0, next - 1) : (pairs.at(-1) ?? 0));
    }
    at += within.length;
  }
  let gap = changes ? { shown: "", written: "" } : { shown: compactOf(shown), written: compactOf(written) };
  for (const { added, removed, value } of changes ?? []) {
    const words = value.join("");
    if (added || removed) {
      gap[added ? "written" : "shown"] += words;
      continue;
    }
    pairLoosely(gap.shown, gap.written);
    pairLoosely(words, words);
    gap = { shown: "", written: "" };
  }
  pairLoosely(gap.shown, gap.written);
  return pairs;
}

/** Converts between a document's compact rendered text and its normalized source. */
export class SourceMap {
  readonly source: string;
  readonly rendered: IndexedText;
  /** Without colours or heading ids. */
  readonly html: string;
  readonly lineAt: (offset: number) => number;
  private readonly leaves: Leaf[] = [];

  constructor(markdown: string) {
    this.source = normalize(markdown);
    this.lineAt = lineFinder(this.source);
    const { blocks } = blocksOf(markdown, codeHtml);
    this.html = blocks.map(htmlOf).join("");
    this.rendered = indexText(textOf(this.html));

    const lineStarts = lineStartsOf(this.source);
    const offsetOf = (line: number) => lineStarts[line] ?? this.source.length;
    let at = 0;
    const visit = (block: Block) => {
      const { tag, body, lines } = block;
      if (typeof body !== "string" && tag !== "tr" && tag !== "figure") return body.forEach(visit);
      const start = at;
      const html = htmlOf(block);
      at += compactOf(textOf(html)).length;
      if (!lines || at === start) return;
      const written = { start: offsetOf(lines[0]), end: offsetOf(lines[1]) };
      this.leaves.push({ tag, html, shown: { start, end: at }, written });
    };
    blocks.forEach(visit);
  }

  /** The block that holds a character of the compact text. */
  leafAt(offset: number): Leaf | undefined {
    return this.leaves[countWhile(this.leaves.length, (index) => (this.leaves[index] as Leaf).shown.end <= offset)];
  }

  toSource({ start, end }: Span): Span | null {
    const [first, last] = [start, end - 1].map((offset) => {
      const leaf = this.leafAt(offset);
      return leaf && this.originsOf(leaf)[offset - leaf.shown.start];
    });
    return first === undefined || last === undefined ? null : { start: first, end: last + 1 };
  }

  /** Null if nothing of that source is shown. */
  toRendered(span: Span): Span | null {
    const [start = 0, end = 0] = [span.start, span.end].map((offset) => {
      const { leaves } = this;
      const leaf = leaves[countWhile(leaves.length, (index) => (leaves[index] as Leaf).written.end <= offset)];
      return leaf ? leaf.shown.start + countBelow(this.originsOf(leaf), offset) : this.rendered.compact.length;
    });
    return start < end ? { start, end } : null;
  }

  private originsOf(leaf: Leaf): Uint32Array {
    if (leaf.origins) return leaf.origins;
    const shown = this.rendered.compact.slice(leaf.shown.start, leaf.shown.end);
    const lines = this.source.slice(leaf.written.start, leaf.written.end);
    // An item's number could pass for the start of its text. In indented code it is text.
    const markers = markersOf(lines);
    const skipped = leaf.tag === "figure" && shown.startsWith(compactOf(markers)) ? 0 : markers.length;
    const { text, compact, offsets } = indexText(lines.slice(skipped));
    // Tags separate words, as the markup does.
    const spaced = () => textOf(leaf.html.replaceAll("<", " <"));
    const pairs = (!/&#?\w+;/.test(compact) && pairSkippingMarkup(shown, compact)) || pairByWords(spaced(), text);
    leaf.origins = Uint32Array.from(pairs, (at) => leaf.written.start + skipped + (offsets[at] ?? 0));
    return leaf.origins;
  }
}
