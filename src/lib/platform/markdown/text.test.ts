import fc from "fast-check";
import { expect, test } from "vitest";
import { renderMarkdown } from "./render";
import { textOf } from "./text";

test("blocks and cells stay apart, and entities are decoded once", () => {
  const { html } = renderMarkdown("# A\n`&lt;` <b>\n\n|c|d|\n|-|-|");
  expect(textOf(html).trim().split(/\n+/)).toEqual(["A", "&lt; <b>", "c", "d"]);
});

test("highlighted code comes back as it was written", () => {
  fc.assert(
    fc.property(fc.string(), fc.constantFrom("js", "html", "sh", "yaml"), (code, language) => {
      const { html } = renderMarkdown(`~~~~~~~~${language}\n${code}\n~~~~~~~~`);
      expect(textOf(html)).toBe(`${language}\n${code}\n\n`);
    }),
    { seed: 1, numRuns: 500 },
  );
});
