import { type Block, blocksOf, htmlOf } from "./blocks";
import { headingId, slugOf } from "./inline";
import { joinInParts } from "./parts";
import { countRevealed, textHtml } from "./reveal";
import { textOf } from "./text";
import { shorten } from "./title";

export type OutlineItem = { id: string; level: number; text: string };

export type RenderedMarkdown = {
  /** Safe to put in a page. It shows every word of the source. */
  html: string;
  outline: OutlineItem[];
  /** How many things are shown and marked that an ordinary renderer would have hidden. */
  hidden: number;
  hasDiagrams: boolean;
};

export function renderMarkdown(source: string): RenderedMarkdown {
  const { blocks } = blocksOf(source);
  const outline = nameHeadings(blocks);
  const html = joinInParts(blocks.map(htmlOf));
  return { html, outline, hidden: countRevealed(html), hasDiagrams: html.includes('<figure class="md-diagram"') };
}

const headingsIn = (blocks: Block[]): Block[] =>
  blocks.flatMap((block) =>
    typeof block.body !== "string" ? headingsIn(block.body) : block.words?.trim() ? block : [],
  );

/** Gives each heading an id of its own. */
function nameHeadings(blocks: Block[]): OutlineItem[] {
  const repeats = new Map<string, number>();
  return headingsIn(blocks).map((heading) => {
    const words = heading.words?.trim() ?? "";
    const base = headingId(slugOf(words));
    let id = base;
    while (repeats.has(id)) {
      const repeat = (repeats.get(base) ?? 0) + 1;
      repeats.set(base, repeat);
      id = `${base}-${repeat}`;
    }
    repeats.set(id, 0);
    heading.attributes += ` id="${id}"`;
    return { id, level: Number(heading.tag[1]), text: shorten(textOf(textHtml(words))) };
  });
}
