import fc from "fast-check";
import { expect, test } from "vitest";
import { anchorAt, locate } from "./anchor";

/** The passage is written «like this». */
function parse(marked) {
  const start = marked.indexOf("«");
  return { text: marked.replace(/[«»]/g, ""), span: start < 0 ? null : { start, end: marked.indexOf("»") - 1 } };
}

const STAGING = "First migrate the staging database and check the dashboards.";
const SENTENCE = "Keep the old column until every reader has moved";

test.each([
  ["text is added above", "Use «Redis» here.", "A new opening. Use «Redis» here."],
  ["lines are wrapped anew", "Keep «the old\ncolumn» for now", "Keep\n«the   old column» for now"],
  [
    "context picks between repeats that changed places",
    `${STAGING} Later «migrate» production, after the freeze ends.`,
    `Later «migrate» production, after the freeze ends. ${STAGING}`,
  ],
  [
    "one side is rewritten",
    "Sessions live in «Redis», which the platform team already runs for us.",
    "We put tokens into «Redis», which the platform team already runs for us.",
  ],
  ["a long passage moves", `One thing. «${SENTENCE}». Another.`, `Quite different: «${SENTENCE}»!`],
  [
    "its sentence is removed and a repeat remains",
    `${STAGING} Later «migrate» production, after the freeze ends.`,
    STAGING,
  ],
  ["it is rewritten", "Use «Redis» here.", "Use Postgres here."],
  [
    "it is removed and its twins remain",
    `Alpha: ${SENTENCE}; then one. Beta: «${SENTENCE}»! Gamma: ${SENTENCE}? Two.`,
    `Alpha: ${SENTENCE}; then one. Gamma: ${SENTENCE}? Two.`,
  ],
])("when %s", (_, first, second) => {
  const before = parse(first);
  const after = parse(second);
  expect(locate(after.text, anchorAt(before.text, before.span.start, before.span.end))).toEqual(after.span);
});

test("context never holds half a character", () => {
  const text = `${"😀".repeat(40)}-quote-${"😀".repeat(40)}`;
  const { prefix, suffix } = anchorAt(text, 81, 86);
  expect(prefix + suffix).not.toMatch(/\p{Cs}/u);
});

const passages = fc
  .array(fc.constantFrom("a", "b", "the"), { minLength: 1, maxLength: 200, size: "max" })
  .chain((words) => fc.tuple(fc.constant(words), fc.nat(words.length - 1), fc.integer({ min: 1, max: 5 })))
  .map(([words, first, count]) => {
    const start = words.slice(0, first).reduce((sum, word) => sum + word.length + 1, 0);
    return { text: words.join(" "), start, end: start + words.slice(first, first + count).join(" ").length };
  });

test("a passage is found where it is, however repetitive the text", () => {
  fc.assert(
    fc.property(passages, ({ text, start, end }) => {
      expect(locate(text, anchorAt(text, start, end))).toEqual({ start, end });
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a passage survives additions and re-wrapping", () => {
  fc.assert(
    fc.property(passages, fc.lorem(), ({ text, start, end }, opening) => {
      const later = `${opening} ${text.replaceAll(" ", "\n  ")}`;
      const span = locate(later, anchorAt(text, start, end));
      expect(later.slice(span.start, span.end).replace(/\s/g, "")).toBe(text.slice(start, end).replace(/\s/g, ""));
    }),
    { seed: 1, numRuns: 500 },
  );
});
