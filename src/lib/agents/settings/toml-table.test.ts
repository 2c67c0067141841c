import fc from "fast-check";
import { expect, test } from "vitest";
import { readToml, withoutTable, withTable } from "./toml-table";

const NAME = "mcp_servers.countersign";
const PARTS = [
  'model = "o"\n',
  "# A comment\n",
  "\n",
  '[mcp_servers.countersign2]\ncommand = "x"\n',
  '[projects."/a b"]\ntrust_level = "trusted"\n',
  "last = 1",
];

test("a table is added once and removed without a trace, in the file's own style", () => {
  const file = fc.tuple(fc.subarray(PARTS), fc.constantFrom("\n", "\r\n"), fc.constantFrom("", "\uFEFF"));
  const property = fc.property(file, fc.string({ unit: "grapheme" }), ([parts, newline, mark], path) => {
    const text = mark + parts.join("").replaceAll("\n", newline);
    const values = { command: `C:\\${path}\n[x]`, args: [path, "mcp"], env: { HOME: path } };
    const added = withTable(text, NAME, values);
    expect(readToml(added)).toMatchObject({ ...readToml(text), mcp_servers: { countersign: values } });
    expect(withTable(added, NAME, values)).toBe(added);
    expect(withoutTable(added, NAME)).toBe(text);
    if (text.includes("\r\n")) expect(added).not.toMatch(/[^\r]\n/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
