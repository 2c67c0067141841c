import MarkdownIt, { type Env, type StateBlock, type StateCore, type Token } from "markdown-it";
import { frontMatterOf } from "./source";

/** markdown-it drops whatever lies deeper than 100 levels. Lines this deep are kept as they were written. */
const MAX_NESTING = 20;
/** About twice the tokens of a real plan of the largest size. */
const WORK_BUDGET = 700_000;
const CHARACTERS_PER_TOKEN = 32;

class TooComplex extends Error {}

function spend(env: Env, work: number) {
  const spent = Number(env.spent) + work;
  if (spent > WORK_BUDGET) throw new TooComplex();
  env.spent = spent;
}

// HTML and every kind of link are recognised here so that they can be shown. What becomes live is decided in inline.ts.
const parser = new MarkdownIt({ html: true, linkify: true }).disable(["normalize", "strip_references"]);
parser.validateLink = () => true;
parser.normalizeLink = (address) => address;
parser.normalizeLinkText = (address) => address;
// Names such as setup.py and README.md are files, not sites.
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

parser.inline.State = class extends MarkdownIt.StateInline {
  override push(type: string, tag: string, nesting: -1 | 0 | 1) {
    spend(this.env, 1);
    return super.push(type, tag, nesting);
  }
};
parser.block.State = class extends MarkdownIt.StateBlock {
  override push(type: string, tag: string, nesting: -1 | 0 | 1) {
    spend(this.env, 1);
    return super.push(type, tag, nesting);
  }
};

// A block quote scans lines that the next one may scan again. That is quadratic, so it is charged to the budget.
const tokenize = parser.block.tokenize.bind(parser.block);
parser.block.tokenize = (state, from, to) => {
  if (state.parentType === "blockquote") {
    spend(state.env, to - from + ((state.bMarks[to] ?? 0) - (state.bMarks[from] ?? 0)) / CHARACTERS_PER_TOKEN);
  }
  tokenize(state, from, to);
};

const lineOf = (state: StateBlock, line: number) =>
  state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);

function pushLines(state: StateBlock, type: string, content: string, from: number) {
  state.line = from + content.split("\n").length;
  Object.assign(state.push(type, "", 0), { content, map: [from, state.line] });
  return true;
}

function frontMatter(state: StateBlock, line: number) {
  const content = line === 0 && state.level === 0 ? frontMatterOf(state.src) : "";
  return content !== "" && pushLines(state, "front_matter", content, line);
}

function tooDeep(state: StateBlock, line: number) {
  return state.level >= MAX_NESTING && pushLines(state, "too_deep", lineOf(state, line), line);
}

const { ruler } = parser.block;
const table = ruler.__rules__.find(({ name }) => name === "table");

/** A row loses the cells that its header has no column for. They are kept as the row's content. */
function tableWithSurplus(state: StateBlock, from: number, to: number, silent: boolean) {
  const firstToken = state.tokens.length;
  if (!table?.fn(state, from, to, silent)) return false;
  const tokens = state.tokens.slice(firstToken);
  const columns = tokens.filter(({ type }) => type === "th_open").length;
  for (const row of tokens) {
    if (row.type !== "tr_open" || !row.map) continue;
    const cells = lineOf(state, row.map[0])
      .trim()
      .replace(/^\|/, "")
      .split(/(?<!\\)\|/);
    row.content = cells.slice(columns).join("|").replace(/\|$/, "").trim();
  }
  return true;
}

/** An entity that names no character stays as it was written, instead of becoming U+FFFD. */
function keepInvalidEntities({ tokens }: StateCore) {
  for (const { children } of tokens) {
    for (const token of children ?? []) {
      if (token.info === "entity" && token.content === "\uFFFD") token.content = token.markup;
    }
  }
}

ruler.before("table", "front_matter", frontMatter);
ruler.before("table", "too_deep", tooDeep);
ruler.before("table", "table_with_surplus", tableWithSurplus, { alt: table?.alt });
ruler.disable("table");
parser.core.ruler.before("text_join", "keep_invalid_entities", keepInvalidEntities);

/** Null when the markup is so dense that parsing it would hold up the server. The same text always gets the same answer. */
export function parse(source: string): Token[] | null {
  try {
    return parser.parse(source, { spent: 0 });
  } catch (error) {
    if (error instanceof TooComplex) return null;
    throw error;
  }
}

export const encodeAddress = (address: string) => parser.utils.lib.mdurl.encode(address);
export const decodeAddress = (address: string) => parser.utils.lib.mdurl.decode(address);
