import fc from "fast-check";
import { expect, test } from "vitest";
import { foldFrontMatter } from "@/lib/platform/markdown/front-matter";
import { renderMarkdown } from "@/lib/platform/markdown/render";
import { textOf } from "@/lib/platform/markdown/text";
import { linkPaths } from "./links";

const WORKTREE = "/home/my shop";
const linked = (markdown: string) => linkPaths(foldFrontMatter(renderMarkdown(markdown).html), markdown, 1, WORKTREE);
const linksIn = (markdown: string) =>
  Array.from(linked(markdown).matchAll(/ href="\?version=1&amp;file=([^"]*)">([^<]*)/g), ([, query = "", text]) => [
    text,
    textOf(query),
  ]);

test.each([
  ["Edit `src/a.ts:42`.", "src/a.ts:42", "src/a.ts&line=42"],
  ["Edit src/a.ts:10-20, first.", "src/a.ts:10-20", "src/a.ts&line=10-20"],
  ["See [the limiter](./src/a.ts#L4-L9).", "src/a.ts#L4-L9", "src/a.ts&line=4-9"],
  ["**Now edit a.ts**: it is old.", "a.ts", "a.ts"],
  ["Edit `/home/my shop/src/a.ts:7`", "/home/my shop/src/a.ts:7", "src/a.ts&line=7"],
  ["| `app/(shop)/[id]/page.tsx` |\n|-|", "app/(shop)/[id]/page.tsx", "app/(shop)/%5Bid%5D/page.tsx"],
  ["Tidy (src/my\\_lib/).", "src/my_lib/", "src/my_lib/"],
  ["修改 `文档/说明.md`。", "文档/说明.md", `${encodeURI("文档/说明.md")}`],
])("%s has one link", (markdown, text, query) => expect(linksIn(markdown)).toEqual([[text, query]]));

test.each([
  "`origin/main`, and/or Node.js",
  "`src/*.ts`, /etc/app.conf, ~/a.ts and ../a.ts",
  "[src/a.ts](https://example.com/src/a.ts)",
  "```ts\nimport './a.ts';\n```",
])("%s has none", (markdown) => expect(linksIn(markdown)).toEqual([]));

test("links and folds leave the document's text as it is", () => {
  const piece = fc.constantFrom(
    ...["---\na: b.ts\n---\n", "src/a.ts", ":4", `${WORKTREE}/`, "&amp;", "\u202E"],
    ..."` \n*<>\"'&[]()\\#|",
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30 }), (markdown) => {
      expect(textOf(linked(markdown))).toBe(textOf(renderMarkdown(markdown).html));
    }),
    { seed: 1, numRuns: 500 },
  );
});
