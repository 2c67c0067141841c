import { countOf } from "@/lib/platform/text/count";
import type { Severity } from "@/lib/platform/validation/finding";
import type { FileKind } from "./paths";
import type { HarnessFile, Summary } from "./report";

export const KIND_NOUNS: Record<FileKind, string> = {
  context: "context file",
  import: "imported file",
  rule: "rule",
  agent: "agent",
  skill: "skill",
  command: "command",
  support: "skill resource",
  settings: "settings file",
  mcp: "MCP file",
  hook: "hook script",
  tool: "tool",
  doc: "document",
  generated: "generated file",
  manifest: "manifest",
  other: "other file",
};

export const SEVERITY_NOUNS: Record<Severity, string> = { error: "error", warning: "warning", info: "note" };

export const STATUS_LABELS: Record<HarnessFile["status"], string> = {
  current: "Current",
  outdated: "Outdated",
  newer: "Newer than installer",
  edited: "Edited by hand",
  missing: "Missing",
  malformed: "Malformed",
  unknown: "Unknown",
  unmanaged: "Project's own",
  unreadable: "Unreadable",
};

export const BOOTSTRAP_LABELS: Record<Summary["bootstrap"]["status"], string> = {
  not_ready: "Not ready",
  not_started: "Not started",
  running: "Running",
  incomplete: "Incomplete",
  complete: "Complete",
};

export const WHERE_SCANS_LOOK =
  "CLAUDE.md, AGENTS.md, GEMINI.md, .mcp.json, opencode.json, .claude/, .agents/skills/, .codex/, .gemini/, .opencode/, .github/, .ai/, skills/ and plugins/";

/** "2 errors, 1 note", or "" for none. */
export const describeCounts = <Key extends string>(nouns: Record<Key, string>, keys: Key[]) =>
  Object.entries<string>(nouns)
    .map(([key, noun]) => [keys.filter((other) => other === key).length, noun] as const)
    .filter(([count]) => count > 0)
    .map(([count, noun]) => countOf(count, noun))
    .join(", ");

/** Of the latest harness commit. */
export const MAX_CHANGED_FILES = 100;

export const describeChangedFiles = ({ lastChange: { length } }: Summary) =>
  `${length === MAX_CHANGED_FILES ? "the first " : ""}${countOf(length, "file")}`;
