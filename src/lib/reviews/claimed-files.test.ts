import { expect, test } from "vitest";
import { claimedFilesOf } from "./claimed-files";

test("a plan's files leave out what it only cites, repeats by name, or writes like a path", () => {
  const plan = `---
origin: docs/idea.md
---
# Limits

## Context & Research

### Notes

- \`docs/old.md\` explains it.

## Steps

- Modify: \`src/api/limits.ts\` and \`bin/deploy\`
- **Patterns to follow:** \`src/api/auth.ts\`
- Add a \`try/catch\` to \`limits.ts\`.

**Patterns to follow:**

- \`src/api/cache.ts\`

Create \`/my shop/src/quota.ts\`. Do not touch \`src/db.ts\`.
`;
  expect(claimedFilesOf(plan, "/my shop")).toEqual({
    changed: ["src/api/limits.ts", "bin/deploy", "src/quota.ts"],
    ruledOut: [{ path: "src/db.ts", inPart: false, isRest: false }],
  });
});
