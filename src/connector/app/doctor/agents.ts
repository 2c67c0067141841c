// Whether the agents on this machine will reach Countersign.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { isDeepStrictEqual, promisify } from "node:util";
import { claudeStateFile, mcpEntryOf } from "@/connector/agents/adapters/claude/mcp";
import { codexConfigFile, codexRemedy } from "@/connector/agents/adapters/codex/config";
import { findClaude } from "@/connector/agents/claude-program";
import { valueAt } from "@/connector/agents/install/json-file";
import { mcpLaunch } from "@/connector/agents/install/mcp-launch";
import { readIfPresent } from "@/connector/platform/files";
import { CONNECT_AGAIN, type Finding, failed, ok, warning } from "@/connector/platform/finding";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { readToml } from "@/lib/agents/settings/toml-table";
import { parseJson } from "@/lib/platform/json";
import { compareVersions } from "@/lib/platform/versions";

/** The first version with `onFailure`. Without it, a hook that times out lets a plan through. */
const OLDEST_CLAUDE = "2.1.295";

export function checkMcp(config: CheckoutConfig): Finding {
  const starts = (entry: unknown) => {
    const { command, args } = Object(entry);
    return isDeepStrictEqual({ command, args }, mcpLaunch());
  };
  const text = readIfPresent(claudeStateFile());
  if (text?.trim() && parseJson(text) === undefined) {
    return failed(`${claudeStateFile()} is not valid JSON.`, "Fix that file, then run `countersign connect` here.");
  }
  if (!starts(valueAt(text, mcpEntryOf(config)))) {
    return failed(`${claudeStateFile()} has no working entry for Countersign in this repository.`, CONNECT_AGAIN);
  }
  if (!existsSync(dirname(codexConfigFile()))) return ok("It is registered with Claude Code.");
  const { mcp_servers } = Object(readToml(readIfPresent(codexConfigFile()) ?? ""));
  return starts(mcp_servers?.countersign)
    ? ok("It is registered with Claude Code and Codex.")
    : warning(`It is registered with Claude Code, but not in ${codexConfigFile()}.`, codexRemedy() ?? CONNECT_AGAIN);
}

export async function checkClaude(root: string): Promise<Finding> {
  const program = findClaude(process.env.PATH, { outside: root });
  if (!program) return warning("Claude Code is not on the PATH.", "Install it, unless you use only other agents.");
  const args = [...program.args, "--version"];
  const { stdout } = await promisify(execFile)(program.command, args, { timeout: 10_000, windowsHide: true });
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (version && compareVersions(version, OLDEST_CLAUDE) >= 0) return ok(`Claude Code is ${version}.`);
  return failed(
    `Claude Code is ${version ?? "of no known version"}, and Countersign needs ${OLDEST_CLAUDE} or later.`,
    "Run `claude update`.",
  );
}
