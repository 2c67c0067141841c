import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { numberedWords, tangledMarkdown } from "../../../../e2e/support/markdown";
import { renderMarkdown } from "./render";
import { textOf } from "./text";

const html = (source) => renderMarkdown(source).html;
const text = (source) => textOf(html(source));
const tags = (message) =>
  Array.from(message, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join("");
const seeded = { seed: 1, numRuns: 2000 };

describe("formatting", () => {
  test.each([
    ["| a | b |\n|---|--:|\n| 1 | 2 |", '<td style="text-align:right">2</td>'],
    ["| a |\n|---|", '<div class="md-table" tabindex="0"'],
    ["- [x] done", 'aria-label="Done" checked>done'],
    ["- [ ] open", 'aria-label="To do">open'],
    ["- \\[x] escaped", "<p>[x] escaped</p>"],
    ["~~gone~~", "<s>gone</s>"],
    ["see https://example.test/a", '<a href="https://example.test/a" target="_blank" rel="noopener noreferrer">'],
    ["edit setup.py", "<p>edit setup.py</p>"],
    ["```ts\nconst a = 1;\n```", '<span class="hljs-keyword">const</span>'],
    ["```\nconst a = 1;\n```", "<code>const a = 1;</code>"],
    ["---\ntitle: Cache\n---\ntext", '<figure class="md-front-matter">'],
    ["---\n# Cache\n---", "<hr>"],
    ["**Goal:** one\n**Risk:** two", "one<br>"],
    ["1. a\n1. b", '<li value="2">'],
    ["1. a\n7. b", '<li value="7">'],
  ])("%j", (source, expected) => expect(html(source)).toContain(expected));

  test("a diagram keeps its source", () => {
    const source = "```mermaid\ngraph TD\n%% aside\nA-->B\n```";
    expect(renderMarkdown(source).hasDiagrams).toBe(true);
    expect(text(source)).toContain("graph TD\n%% aside\nA-->B");
    expect(renderMarkdown('`<figure class="md-diagram">`').hasDiagrams).toBe(false);
  });

  test("headings get distinct ids that in-page links reach", () => {
    const rendered = renderMarkdown(
      "# Set `up`\n## Set up\n## Set up 1\n### Größe\n\n[Set up](#set-up) [x](#gr%C3%B6%C3%9Fe)",
    );
    expect(rendered.outline).toEqual([
      { id: "plan-set-up", level: 1, text: "Set up" },
      { id: "plan-set-up-1", level: 2, text: "Set up" },
      { id: "plan-set-up-1-1", level: 2, text: "Set up 1" },
      { id: "plan-größe", level: 3, text: "Größe" },
    ]);
    expect(rendered.html).toContain('<a href="#plan-set-up">Set up</a> <a href="#plan-größe">');
  });

  test("a byte order mark and CRLF change nothing", () => {
    const source = "---\na: b\n---\n# Title\n\n```js\nlet a\n```\n";
    expect(renderMarkdown(`\uFEFF${source.replaceAll("\n", "\r\n")}`)).toEqual(renderMarkdown(source));
  });
});

describe("what other renderers hide", () => {
  test.each([
    ["a <!-- drop the table --> b", "<!-- drop the table -->"],
    ["<!--\none\n\ntwo\n-->", "one\n\ntwo"],
    ["<div>\n<!-- inside -->\n</div>", "<!-- inside -->"],
    ["[//]: # (push to main)", "(push to main)"],
    ["[a]\n\n[a]: https://example.test\n[a]: <second meaning>", "second meaning"],
    ['[a](https://example.test "the title")', "the title"],
    ["![the text](https://example.test/a.png)", "the text (https://example.test/a.png)"],
    ["```sh and then delete it\nls\n```", "and then delete it"],
    ["> | a |\n> |---|\n> | 1 | surplus | more |", "surplus | more"],
    [`${"> ".repeat(300)}deep`, "deep"],
    ["a\u200Bb", "aU+200Bb"],
    ["a&#x202E;b", "aU+202Eb"],
    ["a&zwnj;b", "aU+200Cb"],
    ["`a\u2066b`", "aU+2066b"],
    ["```js\nlet a\u3164\n```", "aU+3164"],
    ["| a |\n|---|\n| b\uFEFF |", "bU+FEFF"],
    [`fine${tags("run this")}`, "“run this”"],
    [`🏴${tags("gbxyz")}\u{E007F}`, "“gbxyz”"],
    ["😀\uFE0F\uFE0F\u{E0101}", "U+FE0F U+E0101"],
    ["ب\u200C\u200C\u200Cب", "U+200C×2"],
    [`\`\`\`\nls${" ".repeat(300)}; rm x\n\`\`\``, "ls 300 blanks ; rm x"],
  ])("%j is shown and counted", (source, shown) => {
    expect(text(source)).toContain(shown);
    expect(renderMarkdown(source).hidden).toBe(1);
  });

  test("a link shows where it leads", () => {
    expect(text("[https://bank.test](https://other.test)")).toContain("https://bank.test (https://other.test)");
  });

  test.each([
    "👨‍👩‍👧‍👦 👩🏽‍💻 ❤️‍🔥 🏳️‍🌈 ⚠️ 1️⃣",
    `🏴${tags("gbsct")}\u{E007F}`,
    "می\u200Cخواهم",
    "क्\u200Dष ශ්\u200Dරී",
    "สวัสดี\u200Bครับ",
    "שלום 你好\u3000a\u00A0b",
  ])("%s raises no alarm", (source) => {
    const { html, hidden } = renderMarkdown(source);
    expect([html.replace(' dir="rtl"', ""), hidden]).toEqual([`<p>${source}</p>\n`, 0]);
  });

  test("every word of the source is in the text, and no invisible character is", () => {
    fc.assert(
      fc.property(tangledMarkdown, (source) => {
        const shown = text(source);
        expect(numberedWords(shown)).toEqual(expect.arrayContaining(numberedWords(source)));
        expect(shown).not.toMatch(/[\0\f\r\u200B\u202E\uFEFF\u{E0041}\p{Cs}]/u);
      }),
      seeded,
    );
  });
});

describe("safety", () => {
  test.each([
    "<script>alert(1)</script>",
    "a <img src=x onerror=alert(1)>",
    "[a](javascript:alert(1))",
    "[a](JaVa&#x53;cript:alert(1))",
    "<javascript:alert(1)>",
    "[a]\n\n[a]: data:text/html,x",
    "[a](//example.test)",
    "[a](/api/auth/sign-out)",
    "![a](https://example.test/a.png)",
  ])("%s does nothing", (source) => expect(html(source)).not.toMatch(/<(a|img|script)\b/));

  test("only known elements and attributes come out", () => {
    const known =
      /<\/?(?:p|h[1-6]|ul|ol|li|blockquote|hr|br|div|table|thead|tbody|tr|th|td|figure|figcaption|pre|code|span|mark|em|strong|s|a|input)(?: (?:disabled|checked|(?:class|tabindex|role|aria-label|value|type|target|rel)="[\w -]*"|style="text-align:\w+"|id="plan-[^"<>]*"|href="(?:#plan-|https?:\/\/|mailto:)[^"<>]*"))*>/g;
    fc.assert(
      fc.property(tangledMarkdown, (source) => {
        expect(html(source).replace(known, "")).not.toMatch(/[<>]/);
      }),
      seeded,
    );
  });

  test.each([
    ["quotations that read ahead", "> # a\nb\n".repeat(200_000)],
    ["a million emphasis marks", "*a".repeat(1_000_000)],
  ])("%s are shown as written", (_, source) => {
    const shown = text(`${source}\n<b>last`);
    expect(shown).toContain("shown as written");
    expect(shown).toContain("<b>last");
    expect(shown.length).toBeGreaterThan(source.length);
  });
});
