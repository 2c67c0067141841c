import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { Refusal } from "@/lib/platform/refusal";
import { parseStateText } from "./text";

test("JSON and YAML give the same value, however the file was saved", () => {
  const values = fc
    .dictionary(fc.lorem(), fc.jsonValue({ maxDepth: 3 }))
    .map((value) => JSON.parse(JSON.stringify(value)));
  const property = fc.property(values, (value) => {
    for (const text of [JSON.stringify(value, null, 2), stringify(value)]) {
      for (const ending of ["\r\n", "\r"])
        expect(parseStateText(`\uFEFF${text.replaceAll("\n", ending)}`)).toEqual(value);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("any text is read or refused", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."{}[]:,-?&*!|>'\"#%a1 \n\t") });
  const property = fc.property(texts, (text) => {
    try {
      JSON.stringify(parseStateText(text));
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1_000 });
});

const aliases = Array.from({ length: 20 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);

test.each([
  ["deep JSON", `${"[".repeat(65)}${"]".repeat(65)}`, "nested more than 64"],
  ["deep YAML", `a: ${"[".repeat(100_000)}`, "nested more than 64"],
  ["an alias of itself", "a: &a [*a]", /nested|aliases/],
  ["aliases that multiply", ["a0: &a0 [x]", ...aliases].join("\n"), "aliases"],
  ["a repeated key", "a: 1\na: 2", "Line 2: this key is repeated"],
  ["an empty file", "\uFEFF\n", "empty"],
  ["millions of tiny entries", "- a\n".repeat(2_000_000), "1.5 million"],
  ["two documents", "a: 1\n---\na: 2", "one document"],
  ["a half-written file", '{"a": 1,\n"token": "hunter2', /^Line 2: this is neither JSON nor YAML\.$/],
])("refuses %s", (_name, text, message) => {
  expect(() => parseStateText(text)).toThrow(message);
});
