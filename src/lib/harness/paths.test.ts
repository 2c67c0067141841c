import { expect, test } from "vitest";
import { isSafePath } from "@/lib/platform/paths/safe-path";
import { placeOf } from "./paths";

test.each([
  ["CLAUDE.md", "context"],
  ["packages/api/AGENTS.md", "context"],
  [".claude/agents/team/coder.md", "agent"],
  [".claude/agents/coder.json", "other"],
  [".claude/skills/a/b/skill.md", "skill"],
  [".agents/skills/a/references/CLAUDE.md", "support"],
  [".claude/skills/loose.md", "other"],
  [".claude/hooks/check.sh", "hook"],
  [".codex/config.toml", "mcp"],
  ["packages/api/GEMINI.md", "context"],
  [".gemini/policies/shell.toml", "other"],
  [".gemini/system.md", "other"],
  [".opencode/modes/build.md", "other"],
  [".github/extensions/audit/extension.mjs", "hook"],
  [".gemini/.env", undefined],
  ["opencode.jsonc", "settings"],
  [".opencode/plugins/notify.ts", "hook"],
  [".opencode/node_modules/a/index.js", undefined],
  [".github/hooks/audit.json", "settings"],
  [".github/skills/a/SKILL.md", "skill"],
  [".github/workflows/ci.yml", undefined],
  ["plugins/p/commands/go.md", "command"],
  ["src/api/ARCHITECTURE.md", "doc"],
  ["src/index.ts", undefined],
  ["docs/guide.md", undefined],
  [".claude/.credentials.json", undefined],
  [".claude/worktrees/task/CLAUDE.md", undefined],
  ["templates/x/.claude/agents/a.md", undefined],
  ["node_modules/x/CLAUDE.md", undefined],
  [".CLAUDE/agents/a.md", undefined],
])("%s is %s", (path, kind) => expect(placeOf(path)?.kind).toBe(kind));

test.each([
  "../CLAUDE.md",
  "/CLAUDE.md",
  "a//CLAUDE.md",
  ".GIT/CLAUDE.md",
  ".git./CLAUDE.md",
  "a\\..\\CLAUDE.md",
  "C:/CLAUDE.md",
  ".claude/agents/../../a.md",
  ".g\u200Cit/CLAUDE.md",
])("%j is refused", (path) => expect([isSafePath(path), placeOf(path)]).toEqual([false, null]));
