import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded, textFrom } from "../../../e2e/support/harness-texts";
import { isIgnored, listOfField, readFrontmatter, textOfField } from "./frontmatter";

const agent = (lines: string) => `---\nname: a\n${lines}\n---\nBody\n\n---\nmore: text\n---\n`;

test.each([
  ["description: Use when: asked", "Use when: asked", "loose"],
  ["description: *a* b", "*a* b", "loose"],
  ["description: [a] b", "[a] b", "loose"],
  ["description: one\ndescription: two", "two", "loose"],
  ["description: d\ntools:\n\t- Read", "d", "loose"],
  ["description: >\n  one\n  two", "one two", undefined],
  ["description: fix #12", "fix", undefined],
  ['description: "a" b', '"a" b', "unreadable"],
  ["description: a --- b", "a", "cut"],
  ["description: one\ntwo", "one", "unreadable"],
])("%j", (lines, description, fault) => {
  const { fields, fault: actual } = readFrontmatter(agent(lines));
  expect([textOfField(fields.get("description")), actual?.kind]).toEqual([description, fault]);
  expect(fields.has("more")).toBe(false);
});

test("must start on line 1, and be closed", () => {
  expect(readFrontmatter(`\n${agent("")}`).fault).toEqual({ kind: "misplaced", line: 2 });
  expect(readFrontmatter(`<!-- note -->\n${agent("")}`).fault).toEqual({ kind: "misplaced", line: 2 });
  expect(readFrontmatter("---\nname: a\nBody").fault).toEqual({ kind: "unclosed", line: 1 });
});

test("tools are a list, and absent differs from empty", () => {
  const toolsIn = (line: string) => listOfField(readFrontmatter(agent(line)).fields.get("tools"));
  expect(toolsIn("tools: Read, Bash(git add, git commit) Grep")).toEqual(["Read", "Bash(git add, git commit)", "Grep"]);
  expect([toolsIn("tools: [Read]"), toolsIn("tools: []"), toolsIn("x: y")]).toEqual([["Read"], [], null]);
});

test("any text is read, and the same with a byte-order mark and CRLF", () => {
  fc.assert(
    fc.property(textFrom("---\n", "\n", "name: ", "a: [", "&x ", "*x", '"', "\t", " #", "- "), (body) => {
      const read = readFrontmatter(`---\n${body}\n---\n`);
      expect(readFrontmatter(`\uFEFF---\n${body}\n---\n`.replaceAll("\n", "\r\n"))).toEqual(read);
      for (const field of isIgnored(read) ? [] : read.fields.values()) textOfField(field);
    }),
    seeded,
  );
});
