import { existsSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { ignoreErrors, readIfPresent, writeStored } from "@/connector/platform/files";
import { otherConfigs } from "@/connector/repositories/config";
import { configFolder } from "@/connector/repositories/connection";
import { readToml, withoutTable, withTable } from "@/lib/agents/settings/toml-table";
import { NETWORK_VARIABLES } from "@/lib/platform/proxy/variables";
import { findProgram } from "../../claude-program";
import { mcpLaunch } from "../../install/mcp-launch";
import { WAIT_SECONDS } from "../../install/settings-file";
import type { InstallStep } from "../../install/step";
import { isLink, isWritable, ReadOnlyFile, writeUserFile } from "../../install/user-file";

const TABLE = "mcp_servers.countersign";

export const codexFolder = () => process.env.CODEX_HOME || join(homedir(), ".codex");
export const codexConfigFile = () => join(codexFolder(), "config.toml");

// Without the approval mode, `codex exec` cancels every call. Codex passes on only the variables that are listed.
const withOurTable = (text: string) =>
  withTable(text, TABLE, {
    ...mcpLaunch(),
    env_vars: [...NETWORK_VARIABLES, "CODEX_HOME"],
    default_tools_approval_mode: "approve",
    tool_timeout_sec: WAIT_SECONDS,
    // A call from one of the model's scripts would return to it every 30 seconds.
    omit_tools_from: ["code_mode", "deferred"],
  });

const addByHand = () => `To give Codex Countersign's tools, add this to its configuration:\n\n${withOurTable("")}`;

/** What to do about a missing entry, if `connect` could not add it. */
export const codexRemedy = () => (isWritable(codexConfigFile()) ? undefined : `That file is read-only. ${addByHand()}`);

/** A file that ends up empty is removed, unless its user had it so. */
const wasEmptyMark = () => join(configFolder(), "codex-was-empty.json");

/** Returns the reason if the file cannot be changed safely. */
export function editConfig(change: (text: string) => string): string | undefined {
  const path = codexConfigFile();
  const before = ignoreErrors(["EACCES", "EPERM"], () => readIfPresent(path) ?? "");
  if (before === null) return `${path} cannot be read, so it was left as it is.`;
  const after = change(before);
  try {
    // An entry that was added by hand may be in another place or order.
    if (after === before || isDeepStrictEqual(readToml(before), readToml(after))) return;
  } catch (error) {
    return `${path} was left as it is: ${(error as Error).message}, or defines ${TABLE} or hooks.state in another way.`;
  }
  try {
    if (before === "" && existsSync(path)) writeStored(wasEmptyMark(), true);
    writeUserFile(path, after || isLink(path) || existsSync(wasEmptyMark()) ? after : null);
    if (!after) rmSync(wasEmptyMark(), { force: true });
  } catch (error) {
    if (error instanceof ReadOnlyFile) return error.message;
    throw error;
  }
}

/** Codex has one list for all repositories. In one that is not connected, the server offers no review tools. */
export const codexMcp: InstallStep = {
  install({ setup }) {
    if (!existsSync(codexFolder()) && !findProgram("codex", setup.path, { outside: setup.root })) return [];
    const obstacle = editConfig(withOurTable);
    return [obstacle ? `Warning: ${obstacle} ${addByHand()}` : "Codex has Countersign's MCP tools here."];
  },

  uninstall({ folder }) {
    const obstacle = otherConfigs(folder).length === 0 && editConfig((text) => withoutTable(text, TABLE));
    if (obstacle) throw new Error(`${obstacle} Remove [${TABLE}] from Codex's configuration yourself.`);
  },
};

export function toolTimeoutMs() {
  const { mcp_servers } = Object(readToml(readIfPresent(codexConfigFile()) ?? ""));
  return Number(mcp_servers?.countersign?.tool_timeout_sec ?? 0) * 1000;
}
