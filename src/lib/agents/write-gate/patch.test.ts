import { expect, test } from "vitest";
import { filesInPatch } from "./patch";

test("a patch names every file that it adds, changes, moves to or deletes", () => {
  const lines = [
    "*** Begin Patch",
    "*** Update File: PLAN.md",
    "*** Move to: src/a b.ts",
    "+*** Add File: only-text.ts",
    "  *** Add File: indented.ts ",
    "*** Delete File: PLAN.md",
    "*** End Patch",
  ];
  for (const newline of ["\n", "\r\n"])
    expect(filesInPatch(lines.join(newline))).toEqual(["PLAN.md", "src/a b.ts", "indented.ts"]);
});
