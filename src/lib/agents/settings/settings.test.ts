import fc from "fast-check";
import { expect, test } from "vitest";
import { readSettings } from "./claude-settings";
import { appendIn, removeIn, setIn } from "./json-edit";

const seeded = { seed: 1, numRuns: 300 };
const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
const jsonOf = (text: string) => JSON.parse(text.trim());

const savedFile = fc
  .record({
    rest: fc.dictionary(fc.stringMatching(/^[A-Z]{1,3}$/), fc.jsonValue({ maxDepth: 2 })),
    list: fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 3 }),
    indent: fc.constantFrom("", "  ", "    ", "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    mark: fc.constantFrom("", "\uFEFF"),
  })
  .map(
    ({ rest, list, indent, newline, mark }) =>
      mark + JSON.stringify({ list, ...rest }, null, indent).replaceAll("\n", newline),
  );

test("adding gives the right value, and removing it again gives the same bytes", () => {
  fc.assert(
    fc.property(savedFile, fc.jsonValue({ maxDepth: 2 }), (text, value) => {
      const before = jsonOf(text);
      const set = setIn(text, ["new", "deep"], value);
      expect(jsonOf(set)).toEqual({ ...before, new: { deep: plain(value) } });
      expect(removeIn(set, ["new"])).toBe(text);

      const appended = appendIn(text, ["list"], value);
      expect(jsonOf(appended).list).toEqual([...before.list, plain(value)]);
      expect(removeIn(appended, ["list", before.list.length])).toBe(text);
      expect(jsonOf(removeIn(appended, ["list", 0])).list).toEqual([...before.list, plain(value)].slice(1));
    }),
    seeded,
  );
});

test("of two equal keys, the one that counts is edited", () => {
  expect(setIn('{"a":1,"a":2}', ["a"], 3)).toBe('{"a":1,"a":3}');
});

test("any text is either read or given a fault", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (text) => {
      const { settings, fault } = readSettings(text);
      if (settings) expect(text.trim() ? jsonOf(text) : {}).toBeTypeOf("object");
      else expect(fault).toMatch(/\w/);
    }),
    seeded,
  );
});

test("a fault names the entry and does not quote its value", () => {
  const { fault } = readSettings(
    '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"x","timeout":"secret"}]}]}}',
  );
  expect(fault).toContain("hooks.Stop[0].hooks[0].timeout");
  expect(fault).not.toContain("secret");
});

test.each([
  ['{\n  "a": 1, // Mine, too\n  "ours": 2\n}', '{\n  "a": 1 // Mine, too\n}'],
  ['{\r\n  "a": 1,\r\n  // Mine\r\n  "ours": 2\r\n}', '{\r\n  "a": 1\r\n  // Mine\r\n}'],
  ['{"a": 1 /* , */, // Mine\n"ours": 2, "b": 3}', '{"a": 1 /* , */ // Mine\n, "b": 3}'],
  ['{\n  "ours": 2,\n  // Mine\n  "a": 1\n}', '{\n  // Mine\n  "a": 1\n}'],
  ['{\n  // Mine\n  "ours": 2\n}', "{\n  // Mine\n}"],
])("removing a member of %j keeps the comments", (text, left) => {
  expect(removeIn(text, ["ours"])).toBe(left);
});
