import type { Token } from "markdown-it";
import { RIGHT_TO_LEFT } from "../text/scripts";
import { markDirections } from "./direction";
import { createHighlighter } from "./highlight";
import { inlineHtml, wordsOf } from "./inline";
import { parse } from "./parse";
import { guardBlanks, rawHtml, revealed, textHtml } from "./reveal";
import { normalize } from "./source";

/** One element of a rendered document. Rendering prints the tree, and a diff compares two of them. */
export type Block = {
  tag: string;
  /** HTML attributes, each with a space before it. */
  attributes: string;
  /** Inline HTML, or the blocks inside. */
  body: string | Block[];
  /** The source lines that it came from: first, and one past the last. */
  lines?: [number, number] | null;
  /** A heading's plain text. */
  words?: string;
};

type Highlighter = ReturnType<typeof createHighlighter>;

const element = (tag: string, attributes: string, body: Block["body"]): Block => ({ tag, attributes, body });
const scrollable = (label: string) => ` tabindex="0" role="group" aria-label="${label}"`;

export function htmlOf({ tag, attributes, body }: Block): string {
  if (tag === "hr") return `<hr${attributes}>\n`;
  const inner = typeof body === "string" ? body : body.map(htmlOf).join("");
  // The line feed keeps the words of neighbouring blocks apart in the document's text.
  return `<${tag}${attributes}>${tag === "pre" ? `<code>${inner}</code>` : inner}</${tag}>\n`;
}

export function blocksOf(source: string, highlight = createHighlighter()): { blocks: Block[]; lines: string[] } {
  const guarded = guardBlanks(normalize(source));
  const lines = guarded.split("\n");
  const tokens = parse(guarded);
  const blocks = tokens ? treeOf(tokens, lines, highlight) : plainBlocks(lines);
  if (RIGHT_TO_LEFT.test(guarded)) markDirections(blocks);
  return { blocks, lines };
}

const PLAIN_LINES = 200;

function plainBlocks(lines: string[]): Block[] {
  const blocks = [
    element("p", ' class="md-notice"', "This text has too much markup to format, so it is shown as written."),
  ];
  for (let from = 0; from < lines.length; from += PLAIN_LINES) {
    const html = rawHtml(lines.slice(from, from + PLAIN_LINES).join("\n"));
    blocks.push({ ...element("p", ' class="md-raw"', html), lines: [from, from + PLAIN_LINES] });
  }
  return blocks;
}

function treeOf(tokens: Token[], lines: string[], highlight: Highlighter): Block[] {
  const usedLabels = new Set(
    tokens.flatMap(({ children }) => children?.flatMap(({ meta }) => meta?.label ?? []) ?? []),
  );
  let next = 0;

  function childrenOf(parent?: Token): Block[] {
    const blocks: Block[] = [];
    const numberOf = createNumbering();
    for (let token = tokens[next++]; token && token.nesting !== -1; token = tokens[next++]) {
      const block = blockOf(token, parent?.type === "list_item_open" && blocks.length === 0);
      if (parent?.type === "ordered_list_open") block.attributes += ` value="${numberOf(Number(token.info))}"`;
      block.lines = token.map;
      blocks.push(block);
    }
    return blocks;
  }

  function blockOf(token: Token, opensItem: boolean): Block {
    const following = tokens[next];
    if (token.nesting === 1 && following?.type === "inline") {
      next += 2;
      return textBlock(token, following, opensItem);
    }
    switch (token.type) {
      case "fence":
      case "code_block":
        return codeBlock(token, highlight);
      case "front_matter": {
        const yaml = token.content.slice(token.content.indexOf("\n") + 1, token.content.lastIndexOf("\n"));
        return element("figure", ' class="md-front-matter"', [element("pre", "", highlight(yaml, "yaml"))]);
      }
      case "html_block":
        return element("p", ' class="md-raw"', rawHtml(token.content.replace(/\n$/, "")));
      case "too_deep":
        return element("p", ' class="md-raw"', revealed("nesting", textHtml(token.content)));
      case "reference_definition": {
        // Only the first definition of a label that some link uses does any work. The others are a way to hide text.
        const html = textHtml(lines.slice(...(token.map ?? [])).join("\n"));
        const isUsed = usedLabels.delete(token.meta?.label ?? "");
        return element("p", ' class="md-raw"', isUsed ? html : revealed("definition", html));
      }
      case "hr":
        return element("hr", "", "");
      case "table_open":
        return element("div", ` class="md-table"${scrollable("Table")}`, [element("table", "", childrenOf(token))]);
      case "tr_open": {
        const surplus = token.content ? [element("td", "", revealed("cells", textHtml(token.content)))] : [];
        return element("tr", "", [...childrenOf(token), ...surplus]);
      }
      default:
        return element(token.tag, "", childrenOf(token));
    }
  }

  return childrenOf();
}

/** Items keep the numbers that the agent wrote, except in a list that repeats its first number, which counts up. */
function createNumbering() {
  let first: number | undefined;
  let shown = 0;
  let isCounting = true;
  return (written: number) => {
    isCounting &&= written === (first ?? written);
    shown = isCounting && first !== undefined ? shown + 1 : written;
    first ??= written;
    return shown;
  };
}

function textBlock(token: Token, { content, children }: Token, opensItem: boolean): Block {
  const html = inlineHtml(children ?? []);
  if (token.type === "heading_open") return { ...element(token.tag, "", html), words: wordsOf(children ?? []) };
  const box = opensItem && /^\[[ xX]\](?=\s|$)/.exec(content)?.[0];
  if (box && html.startsWith(box)) {
    const state = box === "[ ]" ? 'aria-label="To do"' : 'aria-label="Done" checked';
    return element(
      "p",
      ' class="md-task"',
      `<input type="checkbox" disabled ${state}>${html.slice(box.length).trimStart()}`,
    );
  }
  const alignment = token.attrGet("style");
  return element(token.tag, alignment ? ` style="${alignment}"` : "", html);
}

function codeBlock({ info, content }: Token, highlight: Highlighter): Block {
  const [, name = "", rest = ""] = /^\s*(\S*)\s*(.*)$/s.exec(info) ?? [];
  const language = name.toLowerCase();
  const code = element("pre", scrollable("Code"), highlight(content.replace(/\n$/, ""), language));
  const caption = textHtml(name) + (rest && ` ${revealed("info", textHtml(rest))}`);
  const attributes = language === "mermaid" ? ' class="md-diagram"' : "";
  return element("figure", attributes, caption ? [element("figcaption", "", caption), code] : [code]);
}
