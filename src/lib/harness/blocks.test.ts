import fc from "fast-check";
import { expect, test } from "vitest";
import { digestOfText } from "@/lib/platform/digest";
import { BEGIN, END, report, seeded, textFrom } from "../../../e2e/support/harness-texts";
import { findBlocks } from "./blocks";

test.each([
  ["a.md", `own\n${BEGIN}\nx\n${END}\n`, [[2, 4]], undefined],
  ["a.md", "a <!--COUNTERSIGN:BEGIN--> x <!--COUNTERSIGN:END--> <!-- VCM:CODE -->", [[1, 1]], undefined],
  [".gitignore", "a\r\n# VCM:BEGIN version=1\r\nx\r\n# VCM:END\r\n", [[2, 4]], undefined],
  ["a.md", "<!-- vcm:begin -->\n# VCM:BEGIN\n", [], undefined],
  ["a.md", `own\n${BEGIN}\nx\ny`, [[2, 4]], 2],
  ["a.md", `${BEGIN}\nown\n${BEGIN}\n${END}`, [[1, 4]], 1],
  [
    "a.md",
    `${BEGIN}\n${END}\n${BEGIN}\n${END}`,
    [
      [1, 2],
      [3, 4],
    ],
    3,
  ],
  ["a.md", `own\n${END}`, [[2, 2]], 2],
  ["a.md", `\`\`\`\n${BEGIN}\n${END}\n\`\`\``, [[2, 3]], 2],
])("%s %j", (path, text, lines, faultLine) => {
  const { blocks, faults } = findBlocks(path, text);
  expect([blocks.map(({ firstLine, lastLine }) => [firstLine, lastLine]), faults[0]?.line]).toEqual([lines, faultLine]);
});

test("no marker is ever left outside a block", () => {
  fc.assert(
    fc.property(textFrom(BEGIN, END, "<!-- COUNTERSIGN:BEGIN -->", "<!-- COUNTERSIGN:END -->", "\n"), (text) => {
      const own = findBlocks("a.md", text).blocks.reduceRight(
        (rest, { start, end }) => `${rest.slice(0, start)}|${rest.slice(end)}`,
        text,
      );
      expect(own).not.toMatch(/:(BEGIN|END)/);
    }),
    seeded,
  );
});

const manifest = (version: string, entry = {}) =>
  JSON.stringify({ harnessVersion: version, entries: [{ path: "CLAUDE.md", ownership: "managed-block", ...entry }] });
const installed = (version: string, words: string) => ({
  version,
  commit: "abc",
  texts: new Map([["CLAUDE.md", `${BEGIN}\n${words}\n${END}`]]),
});

test.each([
  ["current", "new", "0.5.0", { reference: installed("0.6.0", "new") }],
  ["outdated", "old", "0.5.0", { reference: installed("0.6.0", "new"), baseline: installed("0.5.0", "old") }],
  ["edited", "mine", "0.5.0", { reference: installed("0.6.0", "new"), baseline: installed("0.5.0", "old") }],
  ["edited", "mine", "0.5.0", { baseline: installed("0.5.0", "old") }],
  ["edited", "mine", "0.6.0", { reference: installed("0.6.0", "new") }],
  ["newer", "next", "0.10.0", { reference: installed("0.6.0", "new"), baseline: installed("0.10.0", "next") }],
  ["unknown", "old", "0.5.0", { reference: installed("0.6.0", "new") }],
  ["unknown", "old", "0.5.0", { baseline: installed("0.5.0", "old") }],
  ["unknown", "new", "0.6.0", { baseline: installed("0.5.0", "old") }],
])("%s: %s at %s", (status, words, version, facts) => {
  const text = `# Ours\r\n${BEGIN}\r\n${words}\r\n${END}\r\n`;
  const { files, summary } = report({ "CLAUDE.md": text, ".ai/vcm-harness-manifest.json": manifest(version) }, facts);
  expect([files.find(({ path }) => path === "CLAUDE.md").status, summary.fixed.status]).toEqual([status, status]);
});

test("Countersign's manifest shows a hand edit without any history", () => {
  const block = (words: string) => `<!-- COUNTERSIGN:BEGIN -->\n${words}\n<!-- COUNTERSIGN:END -->`;
  const statusOf = (text: string) =>
    report({
      "CLAUDE.md": text,
      ".ai/countersign-harness-manifest.json": manifest("1", { digest: digestOfText(block("a")) }),
    }).summary.fixed.status;
  expect([block("a"), block("b"), "none"].map(statusOf)).toEqual(["unknown", "edited", "missing"]);
});
