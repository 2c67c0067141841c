import fc from "fast-check";
import { expect, test } from "vitest";
import { numberedWords, tangledMarkdown } from "../../../../e2e/support/markdown";
import { Refusal } from "../refusal";
import { SourceMap } from "./source-map";
import { applySuggestion } from "./suggestion";

/** The passage is written «like this». Null for a refusal. */
function apply(marked, replacement) {
  const source = marked.replace(/[«»]/g, "");
  const map = new SourceMap(source);
  const plain = marked.replace(/^\uFEFF|\r/g, "");
  const passage = map.toRendered({ start: plain.indexOf("«"), end: plain.indexOf("»") - 1 });
  try {
    return applySuggestion(source, map, passage, replacement);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

const TABLE = "| a | b |\n|---|---|\n";

test.each([
  ["Use **«Redis»** here.", "Postgres", "Use **Postgres** here."],
  ["# Redis\n\nUse «Redis».", "$& `it`", "# Redis\n\nUse $& `it`."],
  ["Use Redis there. Use **Redis** here. «Use Redis».", "No", "Use Redis there. Use **Redis** here. No."],
  ["1. «1» thing", "One", "1. One thing"],
  ["See [«the docs»](https://a.test).", "the manual", "See [the manual](https://a.test)."],
  ["See https://a.test/«old» now.", "new", "See https://a.test/new now."],
  ["A &amp; «amp» b", "c", "A &amp; c b"],
  ["\uFEFF# T\r\n\r\n- «one\r\n  two»\r\n- three\r\n", "1\n2", "\uFEFF# T\r\n\r\n- 1\r\n  2\r\n- three\r\n"],
  ["> - «one\n>   two» three", "1\n2\n3", "> - 1\n>   2\n>   3 three"],
  [
    "- Run:\n\n  ```sh\n  «make»\n  ```\n- Ship",
    "make\n\nmake test",
    "- Run:\n\n  ```sh\n  make\n  \n  make test\n  ```\n- Ship",
  ],
  [
    "1. Do:\n   ```py\n   if a:\n       «b»\n   ```",
    "b\n    c",
    "1. Do:\n   ```py\n   if a:\n       b\n       c\n   ```",
  ],
  ["> ```\n> «a»\n> ```", "a\n# b", "> ```\n> a\n> # b\n> ```"],
  ["Run:\n\n    - «a»\n\nDone", "a\nb", "Run:\n\n    - a\n    b\n\nDone"],
  [`${TABLE}| «x» | y |`, "x | z", `${TABLE}| x \\| z | y |`],
  [`${TABLE}| \`«x \\| w»\` | y |`, "x|z", `${TABLE}| \`x\\|z\` | y |`],
])("%j takes %j", (marked, replacement, result) => expect(apply(marked, replacement)).toBe(result));

test.each([
  ["- one\n- «two»\n- three\n", "- one\n- three\n"],
  ["1. one\r\n2. «two»", "1. one\r\n"],
  ["- [ ] **«one»**\n- [ ] two", "- [ ] two"],
  ["- a\n  - «b»\n- c", "- a\n- c"],
  ["- «a\n- b»\n- c", "- c"],
  ["- «a»\n  b\n- c", "- b\n- c"],
  ["One\n«two»\nthree", "One\nthree"],
  ["One\n\n> «two»\n\nthree", "One\n\nthree"],
  ["One\n\n## «Two»\n\nthree", "One\n\nthree"],
  ["Call `«f(a[0])»` twice.", "Call twice."],
  ["```\na\n«b»\nc\n```", "```\na\nc\n```"],
  [`${TABLE}| «x» | y |`, `${TABLE}| | y |`],
  [`${TABLE}| «x | y» |\n| z | w |`, `${TABLE}| z | w |`],
])("removing the passage of %j leaves nothing empty", (marked, result) => expect(apply(marked, "")).toBe(result));

test.each([
  ["«Keep `a_b` in **Redis** for a day.»", "Keep a_b in Redis for an hour.", "Keep `a_b` in **Redis** for an hour."],
  ["«Keep `a_b` in **Redis** now.»", "Put a_c in Postgres now!", "Put `a_c` in **Postgres** now!"],
  ["«Keep it in `redis` now.»", "Keep it on disk now.", "Keep it on disk now."],
  ["«Keep `this` and **that** here.»", "Keep that here.", "Keep **that** here."],
  ["«Keep `this`, **really**.»", "Keep this.", "Keep `this`."],
  ["Use «**Redis** or `pg`»\n\nNext", "Only Redis, or else pg 18.", "Use Only **Redis**, or else `pg` 18.\n\nNext"],
  ["- **«Goal:** be\r\n  fast»\r\n- b", "Goal: be\nvery fast", "- **Goal:** be\r\n  very fast\r\n- b"],
  ["«See [it](https://a.test) now.»", "See it (https://a.test) later.", "See [it](https://a.test) later."],
  [`${TABLE}| «\`x\` | y» |`, "x y | z", `${TABLE}| \`x\` | y \\| z |`],
  ["«Use **Redis** here».", "Skip it", "Skip it."],
])("%j keeps the formatting of the words that stay in %j", (marked, replacement, result) =>
  expect(apply(marked, replacement)).toBe(result),
);

test.each([
  ["«Use **Redis** here».", "Use **Redis** there"],
  ["«Use **Redis** here».", "# Use Redis here"],
  ["«Use **Redis** here».", "Use Redis\n- here"],
  ["«Use **Redis now** here».", "Skip now here"],
  ["- «one\n- two»", "one three"],
  [`${TABLE}| «x | y» |`, "z"],
  ["«Use **Redis» here**.", ""],
  ["- «parent»\n  - child", ""],
  ["- a\n\n## «Between»\n\n- b", ""],
  ["- ```\n  «a»\n  ```\n- b", "a\n```\nb"],
  ["«One»\n\nTwo", "```"],
  ["«One»\n\nTwo", "<!-- a"],
  ["«One» two", "# One"],
  ["- «one»", "one\n- two"],
  ["- «one»", "[x] one"],
  ["# «Title»", "Title\nmore"],
  ["«Text»\nmore", "Text\n==="],
  ["A `«b»` and `c`", "b`"],
  ["«a» and b* c", "*a"],
  ["[«a»](https://a.test)", "a] b"],
  [`${TABLE}| «x» | y |`, "x\nz"],
  [`${TABLE}|«x»| y |`, "x\\"],
])("%j refuses %j", (marked, replacement) => expect(apply(marked, replacement)).toBeNull());

test("whatever is applied, the blocks and the other words stay", () => {
  const blocksIn = ({ html }) => html.match(/(?<=<)\/?(?:p|h\d|li|[uo]l|blockquote|pre|t[rdh]|hr)\b/g);
  const replacements = fc.array(fc.constantFrom("new", " ", "\n", "|", "`", "```", "- ", "# ", "> ", "*", "]", "\\"));
  let applied = 0;
  const property = fc.property(tangledMarkdown, fc.nat(), replacements, (source, pick, pieces) => {
    const map = new SourceMap(source);
    const words = numberedWords(map.rendered.compact);
    const word = words[pick % words.length];
    if (!word) return;
    const start = map.rendered.compact.indexOf(word);
    let after: SourceMap;
    try {
      after = new SourceMap(applySuggestion(source, map, { start, end: start + word.length }, `x${pieces.join("")}`));
    } catch (error) {
      return void expect(error).toBeInstanceOf(Refusal);
    }
    applied++;
    expect(blocksIn(after)).toEqual(blocksIn(map));
    expect(numberedWords(after.source)).toEqual(numberedWords(source).filter((other) => other !== word));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
  expect(applied).toBeGreaterThan(200);
});

test("a rewording of formatted text reads as it was written, or is refused", () => {
  const word = fc.record({
    mark: fc.constantFrom("", "", "*", "**", "`", "~~"),
    becomes: fc.constantFrom("$&", "$&", "$&", "$&", "", "new", "$& new", "$&,", "*", "`"),
  });
  let applied = 0;
  const property = fc.property(fc.array(word, { minLength: 1 }), (words) => {
    const source = `- **Do** ${words.map(({ mark }, index) => `${mark}w${index}w${mark}`).join(" ")}\n- Next`;
    const wanted = words.map(({ becomes }, index) => `w${index}w`.replace(/.+/, becomes)).filter(Boolean);
    const replacement = ["Do", ...wanted].join(" ");
    const result = apply(source.replace("Do", "«Do").replace("\n", "»\n"), replacement);
    if (result === null) return;
    applied++;
    expect(result).toMatch(/^- \*\*Do\*\*.*\n- Next$/);
    expect(new SourceMap(result).rendered.text.split(/\s+/).join(" ").trim()).toBe(`${replacement} Next`);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(applied).toBeGreaterThan(100);
});
