import { homedir } from "node:os";
import { join, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readIfPresent } from "@/connector/platform/files";
import { appendIn, setIn } from "@/lib/agents/settings/json-edit";
import { editJsonFile, valueAt } from "../../install/json-file";
import { mcpLaunch } from "../../install/mcp-launch";
import type { InstallStep, PartialConfig } from "../../install/step";
import { ReadOnlyFile } from "../../install/user-file";
import { editLocalSettings } from "./local-settings";

const ALLOWED = ["permissions", "allow"];
const OUR_TOOLS = "mcp__countersign";

export const claudeStateFile = () => join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");

/** Claude Code files all worktrees under the main one, or under the repository itself if that is bare. */
export const mcpEntryOf = ({ setup }: PartialConfig) => [
  "projects",
  setup.root.replaceAll(sep, "/"),
  "mcpServers",
  "countersign",
];

const placeOfRule = (text: string | null): number => valueAt(text, ALLOWED)?.indexOf(OUR_TOOLS) ?? -1;

export const allowTools = (config: PartialConfig) =>
  editLocalSettings(config, (text) => (placeOfRule(text) < 0 ? appendIn(text, ALLOWED, OUR_TOOLS) : text));

function register(config: PartialConfig) {
  const entry = { type: "stdio", ...mcpLaunch(), alwaysLoad: true };
  const path = mcpEntryOf(config);
  editJsonFile(config.folder, claudeStateFile(), (text) =>
    isDeepStrictEqual(valueAt(text, path), entry) ? text : setIn(text, path, entry),
  );
}

/** Brings the entry up to date, if there is one. */
export function updateClaudeMcp(config: PartialConfig) {
  if (valueAt(readIfPresent(claudeStateFile()), mcpEntryOf(config))) register(config);
}

/** Claude Code's "local" scope: private to this person, outside the repository, and shared by its worktrees. */
export const claudeMcp: InstallStep = {
  check: ({ folder }) => editJsonFile(folder, claudeStateFile(), (text) => text),

  install(config) {
    allowTools(config);
    try {
      register(config);
    } catch (error) {
      if (error instanceof ReadOnlyFile)
        return [`Warning: ${error.message} Claude Code will lack Countersign's MCP tools.`];
      throw error;
    }
    return ["Claude Code has Countersign's MCP tools here."];
  },

  uninstall(config) {
    editJsonFile(config.folder, claudeStateFile(), (text, { remove }) => remove(text, mcpEntryOf(config)));
    editLocalSettings(config, (text, { original, remove }) =>
      placeOfRule(text) < 0 || (original !== text && placeOfRule(original) >= 0)
        ? text
        : remove(text, [...ALLOWED, placeOfRule(text)]),
    );
  },
};
