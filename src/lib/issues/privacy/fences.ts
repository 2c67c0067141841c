import type { Span } from "@/lib/platform/credentials/credential";

const FENCE = /^[ \t>\uFEFF]{0,40}(`{3,}(?=[^`\r\n]*$)|~{3,}).*$/gm;

/** What stands between the fences of each code block. One that is never closed runs to the end. */
export function fencedBlocks(text: string): Span[] {
  const blocks: Span[] = [];
  let open: { fence: string; start: number } | null = null;
  for (const { 0: line, 1: fence = "", index } of text.matchAll(FENCE)) {
    if (!open) open = { fence, start: index + line.length };
    else if (fence.startsWith(open.fence) && line.trimEnd().endsWith(fence)) {
      blocks.push({ start: open.start, end: index });
      open = null;
    }
  }
  return open ? [...blocks, { start: open.start, end: text.length }] : blocks;
}

/** Without the blank lines around it. The first line keeps its indent. */
export function withoutBlankLines(text: string, { start, end }: Span): Span {
  const inside = text.slice(start, end);
  const lead = inside.length - inside.trimStart().length;
  const breakAt = Math.max(inside.lastIndexOf("\n", lead), inside.lastIndexOf("\r", lead));
  return { start: start + breakAt + 1, end: start + inside.trimEnd().length };
}
