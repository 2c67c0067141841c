import { homedir } from "node:os";
import { join, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { appendIn, setIn } from "@/lib/settings/json-edit";
import { editJsonFile, valueAt } from "./json-file";
import { editLocalSettings } from "./local-settings";
import { mcpLaunch } from "./mcp-launch";
import type { InstallStep } from "./step";

const ALLOWED = ["permissions", "allow"];
const OUR_TOOLS = "mcp__countersign";

export const claudeStateFile = () => join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");

export const mcpEntryOf = (folder: string) => ["projects", folder.replaceAll(sep, "/"), "mcpServers", "countersign"];

const placeOfRule = (text: string | null): number => valueAt(text, ALLOWED)?.indexOf(OUR_TOOLS) ?? -1;

/** Claude Code's "local" scope: private to this person, outside the repository, and shared by its worktrees. */
export const claudeMcp: InstallStep = {
  check: ({ folder }) => editJsonFile(folder, claudeStateFile(), (text) => text),

  install(site) {
    const entry = { type: "stdio", ...mcpLaunch(site), alwaysLoad: true };
    const register = (text: string, path: string[]) =>
      isDeepStrictEqual(valueAt(text, path), entry) ? text : setIn(text, path, entry);
    editJsonFile(site.folder, claudeStateFile(), (text) =>
      site.setup.hookedFolders.map(mcpEntryOf).reduce(register, text),
    );
    editLocalSettings(site, (text) => (placeOfRule(text) < 0 ? appendIn(text, ALLOWED, OUR_TOOLS) : text));
    return ["Claude Code has Countersign's MCP tools here."];
  },

  uninstall(place) {
    editJsonFile(place.folder, claudeStateFile(), (text, { remove }) =>
      place.setup.hookedFolders.map(mcpEntryOf).reduce(remove, text),
    );
    editLocalSettings(place, (text, { original, remove }) =>
      placeOfRule(text) < 0 || (original !== text && placeOfRule(original) >= 0)
        ? text
        : remove(text, [...ALLOWED, placeOfRule(text)]),
    );
  },
};
