import fc from "fast-check";
import { expect, test } from "vitest";
import { numberedWords, tangledMarkdown } from "../../../../e2e/support/markdown";
import { compactOf } from "./anchor";
import { renderMarkdown } from "./render";
import { SourceMap } from "./source-map";
import { textOf } from "./text";

test("the text is the page's, and each word leads to its source and back", () => {
  const property = fc.property(tangledMarkdown, (markdown) => {
    const map = new SourceMap(markdown);
    const { compact } = map.rendered;
    expect(compact).toBe(compactOf(textOf(renderMarkdown(markdown).html)));
    // A reference link shows its address a second time.
    for (const word of numberedWords(compact).filter((word) => compact.split(word).length === 2)) {
      const start = compact.indexOf(word);
      const written = map.toSource({ start, end: start + word.length });
      expect(map.source.slice(written.start, written.end)).toBe(word);
      const shown = map.toRendered(written);
      expect(compact.slice(shown.start, shown.end)).toContain(word);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
