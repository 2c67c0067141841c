import { existsSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { readIfPresent } from "@/connector/platform/files";
import { connectionFile } from "@/connector/repositories/connection";
import { readToml, withoutTable, withTable } from "@/lib/agents/settings/toml-table";
import { mcpLaunch } from "./mcp-launch";
import type { InstallStep } from "./step";

const TABLE = "mcp_servers.countersign";

export const codexConfigFile = () => join(process.env.CODEX_HOME || join(homedir(), ".codex"), "config.toml");

/** Returns the reason if the file cannot be changed safely. */
function editConfig(change: (text: string) => string): string | undefined {
  const path = codexConfigFile();
  const before = readIfPresent(path) ?? "";
  const after = change(before);
  if (after === before) return;
  try {
    readToml(before);
    readToml(after);
  } catch (error) {
    return `${path} was left as it is: ${(error as Error).message}, or defines ${TABLE} in another way.`;
  }
  if (after) writeFileAtomic.sync(path, after);
  else rmSync(path);
}

function othersAreConnected(stateFolder: string) {
  const all = dirname(stateFolder);
  const folders = existsSync(all) ? readdirSync(all).map((name) => join(all, name)) : [];
  return folders.some((folder) => folder !== stateFolder && existsSync(connectionFile(folder)));
}

/** Codex has one list for all repositories. In one that is not connected, the server offers no review tools. */
export const codexMcp: InstallStep = {
  install(config) {
    if (!existsSync(dirname(codexConfigFile()))) return [];
    // Without the approval mode, `codex exec` cancels every call.
    const obstacle = editConfig((text) =>
      withTable(text, TABLE, { ...mcpLaunch(config), default_tools_approval_mode: "approve" }),
    );
    return [obstacle ? `Warning: ${obstacle}` : "Codex has Countersign's MCP tools here."];
  },

  uninstall({ folder }) {
    if (!othersAreConnected(folder)) editConfig((text) => withoutTable(text, TABLE));
  },
};
