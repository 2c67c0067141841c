import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findDefinitions } from "./definitions";

const folder = mkdtempSync(join(tmpdir(), "countersign-"));
afterAll(() => rmSync(folder, { recursive: true }));

const at = (path: string) => join(folder, path);
const named = (name: string) => `---\nname: ${name}\n---\n`;
const FILES = {
  "config/skills/mine/SKILL.md": "user",
  "config/skills/both/SKILL.md": "user's",
  "config/agents/team/a.md": `${named("code-reader")}agent`,
  "shop/.claude/skills/both/SKILL.md": "project's",
  "shop/.claude/skills/folder/SKILL.md": `${named("declared")}renamed`,
  "shop/.claude/skills/folder/notes.md": "no skill",
  "shop/.claude/commands/git/sync.md": "grouped",
  "shop/web/.claude/skills/deep/SKILL.md": "nested",
  "config/plugins/installed_plugins.json": { plugins: { "kit@local": [{ installPath: at("copy") }], "odd@gone": 5 } },
  "config/plugins/known_marketplaces.json": { local: { installLocation: at("market") } },
  "market/.claude-plugin/marketplace.json": { plugins: [null, { name: "kit", source: "./kit" }] },
  "market/kit/skills/ship/SKILL.md": "original",
  "copy/skills/ship/SKILL.md": "copy",
  "copy/.claude-plugin/plugin.json": { name: "kit", commands: ["./extra/go.md"] },
  "copy/skills/mine/SKILL.md": "plugin's",
  "copy/extra/go.md": "listed",
};
for (const [path, content] of Object.entries(FILES)) {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), typeof content === "string" ? content : JSON.stringify(content));
}

test.each([
  ["skill", "mine", ["user"]],
  ["skill", "both", ["user's", "project's"]],
  ["skill", "folder", ["renamed"]],
  ["skill", "declared", ["renamed"]],
  ["skill", "git:sync", ["grouped"]],
  ["skill", "deep", ["nested"]],
  ["skill", "web:deep", ["nested"]],
  ["skill", "kit:ship", ["copy", "original"]],
  ["skill", "ship", ["copy", "original"]],
  ["skill", "kit:go", ["listed"]],
  ["skill", "other:ship", []],
  ["skill", "notes", []],
  ["agent", "Code Reader", ["agent"]],
] as const)("the %s %s is found in %j", (kind, name, endings) => {
  const texts = findDefinitions(kind, name, at("config"), [at("shop/src"), at("shop")]);
  expect(texts.map((text) => text.split("\n").at(-1))).toEqual(endings);
});
