import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { AGENT_STATE, itemOf, jsonText, TOKEN } from "../../../e2e/support/state";
import { allFaults } from "./format";
import { JSON_SCHEMAS } from "./json-schemas";
import { rewriteJson } from "./rewrite-json";
import { parseStateText, readStateText } from "./text";
import { workbenchFormat } from "./workbench/format";
import { readProjectSchema } from "./workbench/project-schema";
import { projectSchemaOf } from "./workbench/scaffold";
import { rewriteYaml } from "./yaml";

const keys = fc.constantFrom("a", "b", "é", "long key");
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.jsonValue({ maxDepth: 0 }),
    fc.array(tie("json"), { maxLength: 3 }),
    fc.dictionary(keys, tie("json")),
  ),
}));
const objects = fc.dictionary(keys, json, { minKeys: 1 }).map((value) => JSON.parse(JSON.stringify(value)));

test.each(Object.entries(JSON_SCHEMAS))("schemas/%s is current (npm run schemas)", (name, schema) => {
  expect(JSON.parse(readFileSync(`schemas/${name}`, "utf8"))).toEqual(schema);
  expect(new Ajv2020({ strict: false }).compile(schema)({})).toBe(false);
});

test("a rewritten file holds the new value, in the old style", () => {
  const styles = fc.record({
    indent: fc.constantFrom(0, 2, 4, "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    mark: fc.constantFrom("", "\uFEFF"),
  });
  const property = fc.property(objects, objects, styles, (before, changes, { indent, newline, mark }) => {
    const after = { ...before, a: undefined, ...changes, z: 1 };
    const saved = (text: string) => mark + text.replaceAll("\n", newline);
    const asJson = (value) => saved(`${JSON.stringify(value, null, indent)}\n`);
    const text = rewriteJson(asJson(before), before, after);
    expect(parseStateText(text)).toEqual(after);
    expect(text).toBe(asJson(JSON.parse(text.slice(mark.length))));

    const yaml = rewriteYaml(saved(`# Kept\n\n${stringify(before)}`), before, after);
    expect(parseStateText(yaml)).toEqual(after);
    expect(yaml.startsWith(saved("# Kept\n"))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("what is not changed keeps its spelling", () => {
  const text = '{\n  "b": [4.0, 12345678901234567890],\n  "d": "Zo\\u00e9"\n}\n';
  const before = JSON.parse(text);
  expect(
    rewriteJson(text, before, { ...before, b: [1, ...before.b], c: { z: "✓", a: [] } }, { sortedAscii: true }),
  ).toBe(
    '{\n  "b": [1, 4.0, 12345678901234567890],\n  "c": {\n    "a": [],\n    "z": "\\u2713"\n  },\n  "d": "Zo\\u00e9"\n}\n',
  );
  const yaml = "first: &a\n    x: 1\nlist:\n    - *a # Same\n";
  const old = parseStateText(yaml) as { list: unknown[] };
  expect(parseStateText(rewriteYaml(yaml, old, { list: [...old.list, 2] }))).toEqual({ list: [{ x: 1 }, 2] });
  expect(rewriteYaml(yaml, old, { ...old, more: { y: 2 } })).toBe(`${yaml}more:\n    y: 2\n`);
});

const faultsOf = (file, value, schema?) =>
  allFaults(workbenchFormat(file, schema && readProjectSchema(file, schema)), readStateText(jsonText(value)));

test.each([
  [{ touched_files: null }, "/touched_files", /array/],
  [{ schema_version: 2 }, "/schema_version", /not known/],
  [{ schema_version: "1" }, "/schema_version", /whole number/],
  [{ schema_version: undefined }, "/schema_version", /state migrate/],
  [{ colour: "red" }, "/colour", /not allowed/],
  [{ assumptions: ["Fine", `Use ${TOKEN}`] }, "/assumptions/1", /GitHub token/],
  [{ [TOKEN]: 1 }, "/[REDACTED]", /not allowed|token/],
  [{ next_action: "Write to somebody@fastmail.com" }, "/next_action", /email address/],
  [{ next_action: "Ring +44 20 7946 0958" }, "/next_action", /phone number/],
  [{ blockers: ["User: is it done?", "Assistant: not yet"] }, "/blockers/1", /transcript/],
  [{ next_action: '[{"role":"user","content":"a"},{"role":"assistant","content":"b"}]' }, "/next_action", /transcript/],
])("agent state with a fault is refused at its place: %#", (fields, pointer, message) => {
  const faults = faultsOf("agent_state", { ...AGENT_STATE, ...fields });
  expect(faults[0]).toEqual({ pointer, message: expect.stringMatching(message) });
  expect(JSON.stringify(faults)).not.toMatch(/ghp_|fastmail|7946/);
});

test("ordinary notes are not taken for secrets", () => {
  const assumptions = [
    "The token expires after 15 minutes",
    "User: needs a role",
    "Sign in as owner@example.com",
    "Built 2026-10-10, v1.2.3",
  ];
  expect(faultsOf("agent_state", { ...AGENT_STATE, assumptions })).toEqual([]);
});

test("both shapes of board are held to either shape of schema", () => {
  const wrappedSchema = projectSchemaOf("task_board", "shop");
  const tasks = [itemOf(1), itemOf(2, { status: "done" })];
  for (const schema of [wrappedSchema, (wrappedSchema.properties as { tasks: object }).tasks]) {
    expect(faultsOf("task_board", tasks, schema)).toMatchObject([{ pointer: "/1/status" }]);
    expect(faultsOf("task_board", { schema_version: 1, tasks }, schema)).toMatchObject([
      { pointer: "/tasks/1/status" },
    ]);
  }
  const unchecked = [itemOf(1), itemOf(1, { status: "done", acceptance: [" "] })];
  expect(faultsOf("task_board", unchecked).map(({ pointer }) => pointer)).toEqual(["/1/id", "/1/acceptance"]);
});

test("a schema needs a version, and cannot let an array be null", () => {
  const schemaWith = (properties) => () => readProjectSchema("agent_state", { type: "object", properties });
  expect(schemaWith({})).toThrow("/properties/schema_version");
  expect(schemaWith({ schema_version: { const: 1 }, notes: { type: ["array", "null"] } })).toThrow("/properties/notes");
});

test("a workbench file must be strict JSON, though YAML would take it", () => {
  const faults = allFaults(workbenchFormat("task_board"), readStateText(`[\n${JSON.stringify(itemOf(1))},\n]`));
  expect(faults).toEqual([{ pointer: "", message: expect.stringMatching(/^Line 3: .*trailing commas/) }]);
});

test("a token is found after a text of many megabytes", () => {
  const next_action = `${"a".repeat(9_000_000)} ${TOKEN}`;
  expect(faultsOf("agent_state", { ...AGENT_STATE, next_action })).toMatchObject([{ pointer: "/next_action" }]);
});

test("a large invalid file gives its first faults only", () => {
  expect(faultsOf("task_board", Array(200_000).fill({})).length).toBeLessThan(10);
});
