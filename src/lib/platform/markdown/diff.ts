import { align, likenessOf, pairUp, type Run } from "./align";
import { type Block, blocksOf, htmlOf } from "./blocks";
import { type Change, diffCode, diffProse, fold, marked } from "./diff-words";
import { joinInParts } from "./parts";
import { codeHtml } from "./reveal";

export type RenderedDiff = {
  /** Safe to put in a page. */
  html: string;
  /** Counts of source lines. */
  added: number;
  removed: number;
};

/** Milliseconds spent looking for the smallest difference. After that, what is left is shown as replaced. */
const TIMEOUT_MS = { lines: 200, blocks: 700 };

/** A block with what identifies it. `source` is its Markdown, for the blocks whose changes are checked against it. */
type Version = { block: Block; html: string; source: string };
type Comparison = { before: string[]; after: string[]; deadline: number };

export function renderDiff(beforeSource: string, afterSource: string): RenderedDiff {
  const before = blocksOf(beforeSource);
  const after = blocksOf(afterSource);
  const lineRuns = align(
    withoutFinalBreak(before.lines),
    withoutFinalBreak(after.lines),
    String,
    Date.now() + TIMEOUT_MS.lines,
  );
  const count = (side: "before" | "after") =>
    lineRuns.reduce((sum, run) => sum + (run.isSame ? 0 : run[side].length), 0);

  const comparison = { before: before.lines, after: after.lines, deadline: Date.now() + TIMEOUT_MS.blocks };
  const runs = alignBlocks(before.blocks, after.blocks, comparison, true);
  const pieces = runs.flatMap((run, index) => {
    if (!run.isSame) return diffRun(run, comparison).map(htmlOf);
    const context = { lead: index > 0 ? 1 : 0, trail: index < runs.length - 1 ? 1 : 0 };
    return fold(
      run.after.map(({ html }) => html),
      context,
      "blocks",
    );
  });
  if (beforeSource !== afterSource && runs.every(({ isSame }) => isSame)) {
    pieces.unshift(htmlOf(sourceChange(before.lines.join("\n"), after.lines.join("\n"), comparison)));
  }
  return { html: joinInParts(pieces), added: count("after"), removed: count("before") };
}

const withoutFinalBreak = (lines: string[]) => (lines.at(-1) === "" ? lines.slice(0, -1) : lines);

function alignBlocks(before: Block[], after: Block[], comparison: Comparison, isTop = false): Run<Version>[] {
  const versionsOf = (blocks: Block[], lines: string[]) =>
    blocks.map((block) => ({
      block,
      html: htmlOf(block),
      source: isTop || block.tag === "li" ? sourceOf(block, lines) : "",
    }));
  return align(versionsOf(before, comparison.before), versionsOf(after, comparison.after), keyOf, comparison.deadline);
}

function sourceOf({ lines: range }: Block, lines: string[]): string {
  const own = range ? lines.slice(...range) : [];
  return own.slice(0, own.findLastIndex((line) => /[^\s>]/.test(line)) + 1 || 1).join("\n");
}

/** An item is the same item under another number, or one insertion would change the rest of its list. */
const keyOf = ({ block, html, source }: Version) =>
  block.tag === "li" ? html.slice(html.indexOf(">")) + source.replace(/\d+[.)]/, "") : html + source;

const wordsIn = ({ html }: Version) => html.slice(0, 4000).replace(/<[^>]*>?/g, " ");
const isSameKind = (a: Block, b: Block) => a.tag === b.tag && typeof a.body === typeof b.body && a.tag !== "hr";

function diffRun(run: Run<Version>, comparison: Comparison): Block[] {
  const isOneForOne = run.before.length === 1 && run.after.length === 1;
  const likeness = (a: Version, b: Version) => {
    if (!isSameKind(a.block, b.block)) return 0;
    const isProse = a.block.tag === "p" || a.block.tag === "li";
    const score = likenessOf(wordsIn(a), wordsIn(b));
    // A lone replacement is most likely an edit, unless it is prose with nothing left of it.
    return isOneForOne && (!isProse || score > 0.2) ? 1 : score;
  };
  return pairUp(run, likeness, comparison.deadline).flatMap(({ before, after }) => {
    if (before && after) return diffPair(before, after, comparison);
    return [...(before ? [whole("del", before.block)] : []), ...(after ? [whole("ins", after.block)] : [])];
  });
}

/** When two versions of a block render alike, the change in their source is shown. */
function diffPair(before: Version, after: Version, comparison: Comparison): Block[] {
  const block = diffBlock(before.block, after.block, comparison);
  if (before.source === after.source || /<ins|<del|data-change/.test(htmlOf(block))) return [block];
  const change = sourceChange(before.source, after.source, comparison);
  return block.tag === "li" && typeof block.body !== "string"
    ? [{ ...block, body: [...block.body, change] }]
    : [block, change];
}

function diffBlock(before: Block, after: Block, comparison: Comparison): Block {
  if (typeof before.body === "string" || typeof after.body === "string") {
    if (before.body === after.body) return after;
    const diff = after.tag === "pre" ? diffCode : diffProse;
    const body = diff(String(before.body), String(after.body), comparison.deadline);
    return { ...after, attributes: `${after.attributes} data-edited`, body };
  }
  const oldChildren = before.body;
  if (after.tag === "tr") {
    // Cells are compared by column, so that the row stays under its headers.
    const cells = after.body.map((cell, column) =>
      diffBlock(oldChildren[column] ?? { ...cell, body: "" }, cell, comparison),
    );
    return { ...after, body: [...cells, ...oldChildren.slice(cells.length).map((cell) => whole("del", cell))] };
  }
  const runs = alignBlocks(oldChildren, after.body, comparison);
  return {
    ...after,
    body: runs.flatMap((run) => (run.isSame ? run.after.map(({ block }) => block) : diffRun(run, comparison))),
  };
}

function whole(change: Change, block: Block): Block {
  const markInside = ({ body, ...rest }: Block): Block => ({
    ...rest,
    body: typeof body === "string" ? marked(change, body) : body.map(markInside),
  });
  return { ...markInside(block), attributes: `${block.attributes} data-change="${change}"` };
}

function sourceChange(before: string, after: string, { deadline }: Comparison): Block {
  const caption =
    before === after ? "Only the line endings or the byte order mark changed" : "Only the markup or spacing changed";
  const body: Block[] = [{ tag: "figcaption", attributes: "", body: caption }];
  if (before !== after)
    body.push({ tag: "pre", attributes: "", body: diffCode(codeHtml(before), codeHtml(after), deadline) });
  return { tag: "figure", attributes: ' class="md-source"', body };
}
