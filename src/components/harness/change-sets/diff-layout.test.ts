import fc from "fast-check";
import { expect, test } from "vitest";
import { changeOf } from "@/lib/harness/change-sets/change-set";
import { diffOf } from "@/lib/harness/change-sets/diff";
import { numbered, pairsOf, sectionsOf } from "./diff-layout";

const side = fc
  .array(fc.integer({ min: 0, max: 3 }), { maxLength: 60 })
  .map((lines) => lines.map((each, index) => `${each ? index : "other"}\n`).join(""))
  .map((text) => ({ path: "CLAUDE.md", real: "CLAUDE.md", text, executable: false }));

test("no changed line is folded away, and each column of a split diff is its side", () => {
  fc.assert(
    fc.property(side, side, (before, after) => {
      const lines = numbered(diffOf([changeOf(before, after)])[0]?.rows ?? []);
      const sections = sectionsOf(lines, [], []);
      const folded = sections.flatMap((each) =>
        Array.isArray(each) ? [] : lines.slice(each.start, each.start + each.count),
      );
      expect(folded.every(({ row }) => row[0] === " ")).toBe(true);
      expect(sections.filter(Array.isArray).flat().length + folded.length).toBe(lines.length);
      const column = (at: number) => pairsOf(lines, true).flatMap((pair) => (pair[at] ? `${pair[at].row[1]}\n` : []));
      expect([column(0).join(""), column(1).join("")]).toEqual([before.text, after.text]);
    }),
    { seed: 6 },
  );
});
