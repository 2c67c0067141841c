import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";

const MAX_PAGES = 18;
const MAX_WORDS = 20_000;

const isMarkdown = (path: string) => path.endsWith(".md");
const read = (path: string) => readFileSync(path, "utf8");
const parse = (path: string) => new MarkdownIt().parse(read(path), {});

const pages = readdirSync("docs", { recursive: true, encoding: "utf8" })
  .filter(isMarkdown)
  .map((name) => join("docs", name));

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(path: string) {
  const tokens = parse(path);
  return tokens
    .filter((_token, index) => tokens[index - 1]?.type === "heading_open")
    .map(({ children }) => children.map(({ content }) => content).join(""))
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
}

const relativeLinksOf = (path: string) =>
  parse(path)
    .flatMap(({ children }) => children ?? [])
    .map((token) => token.attrGet("href") ?? token.attrGet("src"))
    .filter((link) => link !== null && !URL.canParse(link));

function isBroken(from: string, link: string) {
  const [file, anchor] = decodeURI(link).split("#");
  const target = file ? join(dirname(from), file) : from;
  if (!existsSync(target)) return true;
  return anchor !== undefined && isMarkdown(target) && !anchorsOf(target).includes(anchor);
}

test(`the manual has at most ${MAX_PAGES} pages`, () => {
  expect(pages.length).toBeLessThanOrEqual(MAX_PAGES);
});

test(`the manual has at most ${MAX_WORDS} words, counted as by wc -w`, () => {
  expect(pages.flatMap((page) => read(page).match(/\S+/g)).length).toBeLessThanOrEqual(MAX_WORDS);
});

test("the README links to every page of the manual", () => {
  const linked = relativeLinksOf("README.md").map((link) => link.split("#")[0]);
  expect(pages.filter((page) => !linked.includes(page))).toEqual([]);
});

test.each([...readdirSync(".").filter(isMarkdown), ...pages])("%s has no broken link or anchor", (path) => {
  expect(relativeLinksOf(path).filter((link) => isBroken(path, link))).toEqual([]);
});
