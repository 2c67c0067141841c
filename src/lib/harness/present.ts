import { readFrontmatter, textOfField } from "@/lib/agents/frontmatter";
import { renderMarkdown } from "@/lib/platform/markdown/render";
import { normalize } from "@/lib/platform/markdown/source";
import { findBlocks, isMarkdown, type ManagedBlock } from "./blocks";
import type { Installer } from "./installers";

/** A stretch of a Markdown file that is all the project's, or all an installer's. */
interface Part {
  installer: Installer | null;
  line: number;
  html: string;
}

const MAX_PARTS = 20;
const OUTER_MARKERS = /^<!--\s*\w+:BEGIN[^>]*-->|<!--\s*\w+:END\s*-->$/g;

function partsOf(text: string, start: number, blocks: ManagedBlock[]): Part[] {
  const parts: Part[] = [];
  let from = start;
  function add(end: number, installer: Installer | null) {
    const source = installer ? text.slice(from, end).replace(OUTER_MARKERS, "") : text.slice(from, end);
    // The blank line keeps a rule at the top from being taken for frontmatter.
    if (source.trim() || installer)
      parts.push({ installer, line: text.slice(0, from).split("\n").length, html: renderMarkdown(`\n${source}`).html });
    from = end;
  }
  for (const block of blocks.filter((each) => each.start >= start).slice(0, MAX_PARTS)) {
    add(block.start, null);
    add(block.end, block.installer);
  }
  add(text.length, null);
  return parts;
}

export function presentText(path: string, source: string) {
  const text = normalize(source);
  const { blocks } = findBlocks(path, text);
  const frontmatter = readFrontmatter(isMarkdown(path) ? text : "");
  const isShownApart = frontmatter.length > 0 && (frontmatter.fault?.kind ?? "loose") === "loose";
  const start = isShownApart ? text.split("\n", frontmatter.length).join("\n").length : 0;
  return {
    /** Exactly as stored. */
    source,
    blocks: blocks.map(({ installer, firstLine, lastLine }) => ({ installer, firstLine, lastLine })),
    fields: [...(isShownApart ? frontmatter.fields : [])].map(([key, field]) => ({
      key,
      value: textOfField(field) ?? "",
    })),
    /** Null for a file that is not Markdown. */
    parts: isMarkdown(path) ? partsOf(text, start, blocks) : null,
  };
}
