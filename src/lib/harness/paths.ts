import { dirname, join } from "pathe";
import { isSafePath } from "@/lib/platform/paths/safe-path";

export const FILE_KINDS = [
  "context",
  "import",
  "rule",
  "agent",
  "skill",
  "command",
  "support",
  "settings",
  "mcp",
  "hook",
  "tool",
  "doc",
  "generated",
  "manifest",
  "other",
] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** What a path alone says about a file. */
export interface Place {
  kind: FileKind;
  /** What the file is called when it does not name itself. */
  name: string;
  /** The plugin that holds it, or "." when the repository is one. Sessions here do not load a plugin's files. */
  plugin: string | null;
}

/** Everything in these is looked at, whether or not git ignores it. */
export const HARNESS_FOLDERS = [
  ...["agents", "skills", "commands", "rules", "hooks", "output-styles"].map((name) => `.claude/${name}`),
  ...["skills", "agents", "rules"].map((name) => `.codex/${name}`),
  ...["skills", "agents", "commands", "hooks", "policies"].map((name) => `.gemini/${name}`),
  ...["skill", "agent", "command", "mode", "plugin", "tool"].flatMap((name) => [
    `.opencode/${name}`,
    `.opencode/${name}s`,
  ]),
  ...["skills", "agents", "instructions", "prompts", "hooks", "extensions"].map((name) => `.github/${name}`),
  ".codex/hooks",
  ".agents/skills",
  ".ai/tools",
  ".ai/generated",
];

const FIXED_FILES: Record<string, FileKind> = {
  "CLAUDE.md": "context",
  "CLAUDE.local.md": "context",
  ".claude/CLAUDE.md": "context",
  "AGENTS.md": "context",
  "AGENTS.override.md": "context",
  ".claude/settings.json": "settings",
  ".claude/settings.local.json": "settings",
  ".codex/hooks.json": "settings",
  ".codex/config.toml": "mcp",
  "GEMINI.md": "context",
  ".gemini/settings.json": "settings",
  ".gemini/system.md": "other",
  "opencode.json": "settings",
  "opencode.jsonc": "settings",
  ".opencode/opencode.json": "settings",
  ".opencode/opencode.jsonc": "settings",
  ".github/copilot-instructions.md": "context",
  ".github/copilot/settings.json": "settings",
  ".github/copilot/settings.local.json": "settings",
  ".github/mcp.json": "mcp",
  ".mcp.json": "mcp",
  ".ai/vcm-harness-manifest.json": "manifest",
  ".ai/countersign-harness-manifest.json": "manifest",
  "docs/known-issues.md": "doc",
};
export const HARNESS_FILES = Object.keys(FIXED_FILES);

/** These belong to the harness only by the managed block that an installer may have put into them. */
export const SHARED_FILES = [".gitignore", ".github/pull_request_template.md"];

const SKILL_FILE = "[Ss][Kk][Ii][Ll][Ll]\\.md";
const SKILLS = "\\.(?:claude|agents|codex|gemini|opencode|github)/skills";
const PLUGIN = "plugins/(?<plugin>[^/]+)";

/** The first that matches counts. */
const PATTERNS = Object.entries({
  "\\.claude/agents/(?:.+/)?(?<name>[^/]+)\\.md": "agent",
  "\\.claude/commands/(?<name>.+)\\.md": "command",
  "\\.claude/rules/(?<name>.+)\\.md": "rule",
  [`${SKILLS}/(?:.+/)?(?<name>[^/]+)/${SKILL_FILE}`]: "skill",
  [`${SKILLS}/[^/]+/.+`]: "support",
  "\\.github/hooks/[^/]+\\.json": "settings",
  "\\.(?:opencode/(?:plugin|tool)s?|github/extensions)/.+\\.[cm]?[jt]s": "hook",
  "\\.(?:claude|codex|gemini|github)/hooks/(?:[^/.]+|.+\\.(?:(?:ba|z)?sh|py|[cm]?[jt]s|rb|pl|ps1))": "hook",
  "\\.ai/tools/.+(?<!\\.(?:md|json|txt))": "tool",
  "\\.ai/generated/.+": "generated",
  [`(?:${HARNESS_FOLDERS.join("|").replaceAll(".", "\\.")})/.+`]: "other",
  [`${PLUGIN}/agents/(?:.+/)?(?<name>[^/]+)\\.md`]: "agent",
  [`${PLUGIN}/commands/(?<name>.+)\\.md`]: "command",
  [`(?:${PLUGIN}/|(?<root>))skills/(?:.+/)?(?<name>[^/]+)/${SKILL_FILE}`]: "skill",
  "(?!.*/\\.claude/)(?:.+/)?(?:CLAUDE(?:\\.local)?|AGENTS(?:\\.override)?|GEMINI)\\.md": "context",
  "(?!.*/\\.claude/)(?:.+/)?(?:ARCHITECTURE|TESTING)\\.md|docs/(?:architecture|testing)\\.md": "doc",
} satisfies Record<string, FileKind>).map(([source, kind]) => ({ pattern: new RegExp(`^(?:${source})$`), kind }));

const NEVER =
  /(?:^|\/)(?:node_modules|__pycache__|\.venv|\.DS_Store)(?:\/|$)|^\.claude\/worktrees\/|^\.ai\/vcm\/|(?:~|\.sw[a-p]|\.tmp(?:\.[\w.]*)?)$/;

export const fileNameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);

/** Null for any path that is no part of a harness. Paths are relative to the repository, with forward slashes. */
export function placeOf(path: string): Place | null {
  const mayMatch = path.startsWith(".") || path.endsWith(".md") || path.startsWith("opencode.");
  if (!mayMatch || !isSafePath(path) || NEVER.test(path)) return null;
  if (SHARED_FILES.includes(path)) return { kind: "other", name: fileNameOf(path), plugin: null };
  const fixed = Object.hasOwn(FIXED_FILES, path) && FIXED_FILES[path];
  if (fixed) return { kind: fixed, name: fileNameOf(path), plugin: null };
  for (const { pattern, kind } of PATTERNS) {
    const match = pattern.exec(path);
    if (!match) continue;
    const { name = fileNameOf(path), plugin = null, root } = match.groups ?? {};
    return { kind, name: name.replaceAll("/", ":"), plugin: root === undefined ? plugin : "." };
  }
  return null;
}

/** Meant for one person, so teammates' copies are expected to differ. */
export const isPersonal = (path: string) => /(?:^|\/)(?:CLAUDE\.local\.md|settings\.local\.json)$/.test(path);

/** Read only by Gemini CLI, OpenCode or Copilot CLI. */
export const isForOtherAgents = (path: string) =>
  /^\.(?:gemini|opencode|github)\/|^opencode\.jsonc?$|(?:^|\/)GEMINI\.md$/.test(path);

/** Whether the file changes what the team's agents do. Docs and generated files only describe the code. */
export function steersAgents(path: string): boolean {
  const kind = placeOf(path)?.kind;
  return Boolean(kind) && kind !== "doc" && kind !== "generated" && !isPersonal(path) && !SHARED_FILES.includes(path);
}

/** Where a relative reference in `file` leads, or null if that is outside the repository. */
export function resolveFrom(file: string, reference: string): string | null {
  if (/^[~/]/.test(reference)) return null;
  const path = join(dirname(file), reference).replace(/\/$/, "");
  return isSafePath(path) ? path : null;
}

/** One of `HARNESS_FOLDERS`, or a folder above one. */
export const isHarnessFolder = (path: string) => HARNESS_FOLDERS.some((folder) => `${folder}/`.startsWith(`${path}/`));
