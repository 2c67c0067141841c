import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { numberedWords, tangledMarkdown } from "../../../../e2e/support/markdown";
import { renderDiff } from "./diff";
import { renderMarkdown } from "./render";
import { textOf } from "./text";

const elements = (tag) => new RegExp(`<${tag}\\b.*?</${tag}>`, "gs");
const changes = (html, tag) => (html.match(elements(tag)) ?? []).map(textOf);
const paragraphs = (count) => Array.from({ length: count }, (_, index) => `Paragraph w${index}w.`);

afterEach(() => vi.restoreAllMocks());

test.each([
  ["a word", "Store it in Redis today.", "Store it in Postgres today.", ["Redis"], ["Postgres"]],
  ["a phrase", "We will run it every night here.", "We will run it each hour here.", ["every night"], ["each hour"]],
  ["an item", "- one a\n- two b\n- three", "- one a\n- two c\n- three", ["b"], ["c"]],
  ["an item that renumbers the rest", "1. one\n2. two", "1. zero\n2. one\n3. two", [], ["zero"]],
  ["a cell", "|k|v|\n|-|-|\n|ttl|60|\n|max|5|", "|k|v|\n|-|-|\n|ttl|90|\n|max|5|", ["60"], ["90"]],
  ["a line of code", "```js\nlet a = 1;\nrun(a);\n```", "```js\nlet a = 2;\nrun(a);\n```", ["1"], ["2"]],
  ["indentation in code", "```py\nif a:\nb()\n```", "```py\nif a:\n  b()\n```", [], ["  "]],
  ["emphasis", "do not delete", "do ~~not~~ delete", ["not"], ["not"]],
  ["a link's target", "[docs](https://a.test)", "[docs](https://b.test)", ["docs", "a"], ["docs", "b"]],
  ["a heading's level", "## Risks", "### Risks", ["Risks"], ["Risks"]],
  ["an invisible character", "pay bob now", "pay bob\u200B now", [], ["U+200B"]],
  ["a bullet", "- one", "* one", ["-"], ["*"]],
  ["trailing space", "one\n\ntwo", "one \n\ntwo", [], [" "]],
  ["Chinese", "我们使用缓存", "我们不使用缓存", [], ["不"]],
])("a change to %s is marked alone", (_, before, after, removed, added) => {
  const { html } = renderDiff(before, after);
  expect([changes(html, "del"), changes(html, "ins")]).toEqual([removed, added]);
});

test("a ticked box shows both states", () => {
  expect(renderDiff("- [ ] ship", "- [x] ship").html).toMatch(
    /<del><input[^>]*"To do"><\/del><ins><input[^>]*checked>/,
  );
});

test("blank lines and line endings are reported", () => {
  expect(renderDiff("a\n\nb", "a\n\n\nb")).toMatchObject({
    html: expect.stringContaining('data-change="ins"'),
    added: 1,
  });
  expect(renderDiff("a\nb", "a\r\nb").html).toContain("Only the line endings");
});

test("long unchanged runs fold, with context left out in the open", () => {
  const before = paragraphs(21);
  const diff = renderDiff(before.join("\n\n"), before.with(10, "Paragraph new.").join("\n\n"));
  expect(numberedWords(diff.html.replace(elements("details"), ""))).toEqual(["w9w", "w10w", "w11w"]);
  expect(changes(diff.html, "summary")).toEqual(["9 unchanged blocks", "9 unchanged blocks"]);
  expect(diff).toMatchObject({ added: 1, removed: 1 });
});

const edits = fc
  .tuple(tangledMarkdown, tangledMarkdown, fc.nat(300), fc.nat(20), fc.nat(30))
  .map(([text, other, at, cut, length]) => [text, text.slice(0, at) + other.slice(0, length) + text.slice(at + cut)]);

function expectBothVersions([before, after]) {
  const { html } = renderDiff(before, after);
  const rendered = html.replace(/<figure class="md-source">.*?<\/figure>|<summary>.*?<\/summary>/gs, "");
  const letters = (markup) => textOf(markup).replace(/\s/g, "");
  expect(letters(rendered.replace(elements("ins"), ""))).toBe(letters(renderMarkdown(before).html));
  expect(letters(rendered.replace(elements("del"), ""))).toBe(letters(renderMarkdown(after).html));
  expect(/<ins|<del|data-change|md-source/.test(html)).toBe(before !== after);
}

test("a diff holds both versions, and shows a change exactly when there is one", () => {
  fc.assert(fc.property(edits, expectBothVersions), { seed: 1, numRuns: 1500 });
});

test("out of time, it is coarser and still holds both versions", () => {
  let now = 0;
  vi.spyOn(Date, "now").mockImplementation(() => (now += 10_000));
  expect(changes(renderDiff("keep\n\nuse Redis\n\nend", "keep\n\nuse Postgres\n\nend").html, "ins")).toEqual([
    "use Postgres",
  ]);
  fc.assert(fc.property(edits, expectBothVersions), { seed: 2, numRuns: 300 });
});

test("a long document in reverse order is compared", () => {
  const before = paragraphs(20_000);
  expectBothVersions([before.join("\n\n"), before.toReversed().join("\n\n")]);
});
