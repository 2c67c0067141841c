import fc from "fast-check";
import { expect, test } from "vitest";
import { BEGIN, END, found, report, seeded, textFrom } from "../../../e2e/support/harness-texts";
import type { Facts } from "./harness";
import { fileSchema, summarySchema } from "./report";

const AGENT = ".claude/agents/a.md";
const agent = (lines: string, body = "") => ({ [AGENT]: `---\nname: a\ndescription: Helps\n${lines}\n---\n${body}` });
const hook = (command: string) => ({
  ".claude/settings.json": JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } }),
});
const paths = new Map(
  Object.entries({
    "bin/gone.sh": "missing",
    "bin/plain.sh": "file",
    bin: "folder",
    "gone.md": "missing",
    "scope/pkg": "missing",
    "other/a.ts": "missing",
    other: "missing",
  }),
);

test.each([
  [agent("tools: Read, mcp__db__query, Bash(git:*)\nmodel: claude-opus-4-1\npriority: high"), []],
  [{ [AGENT]: "Just text" }, ["error required-fields:1"]],
  [{ ".claude/agents/README.md": "# Agents" }, ["info required-fields:1"]],
  [{ ".claude/commands/a.md": "---\nargument-hint: [a] [b]\n---\n", ".claude/rules/b.md": "Text" }, []],
  [{ ".claude/skills/a/SKILL.md": '---\ndescription: "a" b\n---\n' }, ["warning frontmatter:2"]],
  [{ [AGENT]: "---\nname: a\ndescription: Fixes #12 well\n---\n" }, ["warning frontmatter:3"]],
  [agent("tools: read, Browse"), ["warning unknown-tool:4"]],
  [agent("allowed-tools: Read"), ["warning tools-key:4"]],
  [agent("model: Claude Sonnet 4"), ["warning unknown-value:4"]],
  [agent("permissionMode: bypassPermissions"), ["warning broad-permission:4"]],
  [{ ".claude/commands/a.md": "Wow!`no`\n\nStatus: !`git status`" }, ["info inline-shell:3"]],
  [{ ".claude/settings.json": '{\n"a": "b"c"\n}' }, ["error invalid-config:2"]],
  [{ ".claude/settings.json": '{"permissions": {"allow": [\n"Bash(ls)",\n"Bash"]}}' }, ["warning broad-permission:3"]],
  [hook('"$CLAUDE_PROJECT_DIR"/bin/gone.sh'), ["warning hook-script:1"]],
  [{ ".github/hooks/a.json": '{"hooks": {"preToolUse": [{"bash": "./bin/gone.sh"}]}}' }, ["warning hook-script:1"]],
  [{ "opencode.jsonc": '// Ours\n{"mcp": {},}', ".gemini/settings.json": "{} // Ours" }, []],
  [{ "CLAUDE.md": "Always run the tests first.", "GEMINI.md": "Always run the tests first." }, []],
  [hook("echo a && ./bin/plain.sh"), ["warning hook-script:1"]],
  [hook("bash bin/plain.sh > bin/gone.sh"), []],
  [hook("[ -x bin/gone.sh ] && bin/gone.sh"), []],
  [{ "CLAUDE.md": "@gone.md and @scope/pkg, `@gone.md`\n```\n@gone.md\n```" }, ["warning broken-import:1"]],
  [
    { "CLAUDE.md": "[a](gone.md#top) [b](https://example.com/a.md)\n`bin/gone.sh` `other/a.ts`" },
    ["warning broken-link:1", "info missing-path:2"],
  ],
  [{ "CLAUDE.md": "- Always run the tests first.\n\n* **Always** run the tests first" }, ["info duplicate-rule:3"]],
  [{ "CLAUDE.md": "Always run the tests first.", "AGENTS.md": "Always run the tests first." }, []],
  [
    { "CLAUDE.md": "Use pnpm for packages.", ".claude/rules/a.md": "Use yarn for packages." },
    ["warning conflicting-rule:1"],
  ],
  [
    { "CLAUDE.md": "Never use default exports.", ...agent("", "Always use default exports.") },
    ["warning conflicting-rule:6"],
  ],
  [
    { "CLAUDE.md": "Prefer types over interfaces.\nPrefer interfaces over types.\nNever use npm.\nUse pnpm." },
    ["warning conflicting-rule:2"],
  ],
])("%j", (texts, expected) => expect(found(texts, { paths } as Facts)).toEqual(expected));

test("files that VCM's installer would damage are pointed out, in its repositories only", () => {
  const texts = { ...hook("node hook-event.js"), ".gitignore": "# VCM:BEGIN\r\n# VCM:END\r\n" };
  expect(found(texts).filter((finding) => finding.includes("installer-trap"))).toHaveLength(2);
  expect(found({ ...hook("node hook-event.js"), "template/CLAUDE.md": `${BEGIN}\n${END}` })).toEqual([]);
});

test("a document is stale after many commits to its module, or one long after it", () => {
  const commit = (day: number, path: string) => ({ at: new Date(day * 86_400_000).toISOString(), paths: [path] });
  const stateAfter = (...later) => {
    const history = [...later, commit(0, "api/ARCHITECTURE.md")];
    const git = {
      tracked: new Set(["api/ARCHITECTURE.md"]),
      uncommitted: new Map(),
      history,
      commits: [],
      lastChange: [],
      drift: null,
    };
    return report({ "api/ARCHITECTURE.md": "word ".repeat(40) }, { git }).files[0].doc.state;
  };
  const many = (path: string) => Array(10).fill(commit(1, path));
  expect([stateAfter(...many("api/a.ts")), stateAfter(commit(200, "api/a.ts"))]).toEqual(["stale", "stale"]);
  expect([stateAfter(...many("web/a.ts")), stateAfter(commit(2, "api/a.ts"))]).toEqual(["ok", "ok"]);
});

test("any content gives a report that the server accepts", () => {
  const names = [
    "CLAUDE.md",
    AGENT,
    ".claude/skills/a/SKILL.md",
    ".claude/settings.json",
    ".codex/config.toml",
    ".ai/vcm-harness-manifest.json",
    ".ai/generated/module-index.json",
  ];
  const markdown = textFrom(
    "---\n",
    "\n",
    "name: ",
    "tools: ",
    "hooks: ",
    "@",
    "`",
    "](",
    BEGIN,
    "__proto__",
    "Always ",
  );
  const settings = fc.jsonValue().map((value) =>
    JSON.stringify({
      hooks: { Stop: [{ hooks: [value, { command: value }] }] },
      mcpServers: value,
      permissions: value,
      entries: value,
    }),
  );
  fc.assert(
    fc.property(fc.oneof(markdown, settings), (text) => {
      const { files, summary } = report(Object.fromEntries(names.map((name) => [name, text])));
      expect(files.map((file) => fileSchema.parse(file).path)).toEqual(expect.arrayContaining(names));
      summarySchema.parse(summary);
    }),
    seeded,
  );
});
