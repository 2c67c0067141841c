import fc from "fast-check";
import { expect, test } from "vitest";
import { tangledMarkdown } from "../../../../e2e/support/markdown";
import { titleOf } from "./title";

test.each([
  ["intro\n\n## Add **rate** limits to `__init__.py` ##", "Add rate limits to __init__.py"],
  ["# Rename user_id and team_id in [the API](https://example.test)", "Rename user_id and team_id in the API"],
  ["#\u00A0Pasted\n\n## Steps", "Pasted"],
  ["intro\n\nUnderlined\n===", "Underlined"],
  ["```sh\n# a shell comment\n```\n# Real", "Real"],
  ["<!--\n# Decoy\n-->\n# Real", "Real"],
  ["\uFEFF---\r\ntitle: Declared\r\n# note\r\n---\r\n# Heading\r\n", "Heading"],
  ['---\ntitle: "Declared"\n---\ntext', "Declared"],
  ["\n\n- [ ] First line\nsecond", "First line"],
  ["# a\u202Eb 👩‍💻", "a\uFFFDb 👩‍💻"],
  ["---\n\n", "Untitled"],
  [`# ${"😀".repeat(100)}`, `${"😀".repeat(59)}…`],
])("%j", (source, title) => expect(titleOf(source)).toBe(title));

test("a title is one short line of visible characters", () => {
  fc.assert(
    fc.property(tangledMarkdown, (source) => {
      expect(titleOf(source)).toMatch(/^[^\p{Cc}\p{Cs}\u200B\u202E\uFEFF\u{E0041}]+$/u);
      expect(titleOf(source).length).toBeLessThanOrEqual(120);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
