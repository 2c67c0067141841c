import fc from "fast-check";
import { expect, test } from "vitest";
import { anchorAt, expand, indexText, locate } from "./anchor";

test("context never holds half a character", () => {
  const text = `${"😀".repeat(40)}-quote-${"😀".repeat(40)}`;
  const { prefix, suffix } = anchorAt(indexText(text), { start: 81, end: 86 });
  expect(prefix + suffix).not.toMatch(/\p{Cs}/u);
});

test("an anchor without an offset, whose start is off, is found by its context", () => {
  const text = indexText("First migrate staging. Later migrate production.");
  const anchor = { quote: "migrate", prefix: "Later ", suffix: " production", start: 9 };
  expect(expand(text, locate(text, anchor))).toEqual({ start: 29, end: 36 });
  expect(locate(text, { ...anchor, quote: "absent" })).toBeNull();
});

const passages = fc
  .array(fc.constantFrom("a", "b", "the"), { minLength: 1, maxLength: 200, size: "max" })
  .chain((words) => fc.tuple(fc.constant(words), fc.nat(words.length - 1), fc.integer({ min: 1, max: 5 })))
  .map(([words, first, count]) => {
    const start = words.slice(0, first).reduce((sum, word) => sum + word.length + 1, 0);
    return { text: words.join(" "), start, end: start + words.slice(first, first + count).join(" ").length };
  });

test("a passage is found where it is, however repetitive the text and whatever its white space", () => {
  fc.assert(
    fc.property(passages, ({ text, ...span }) => {
      const indexed = indexText(text);
      const anchor = anchorAt(indexed, span);
      const found = locate(indexed, anchor);
      expect(expand(indexed, found)).toEqual(span);
      expect(locate(indexed, { ...anchor, offset: undefined })).toEqual(found);
      expect(locate(indexText(text.replaceAll(" ", "\n  ")), anchor)).toEqual(found);
    }),
    { seed: 1, numRuns: 500 },
  );
});
