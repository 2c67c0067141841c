// Whether the agents on this machine will reach Countersign.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual, promisify } from "node:util";
import { findClaude } from "@/connector/agents/claude-program";
import { claudeStateFile, mcpEntryOf } from "@/connector/agents/install/claude-mcp";
import { codexConfigFile, codexRemedy } from "@/connector/agents/install/codex-mcp";
import { foldersToHook } from "@/connector/agents/install/hooked-folders";
import { hooksFor, isOurs } from "@/connector/agents/install/hooks";
import { valueAt } from "@/connector/agents/install/json-file";
import { localSettings } from "@/connector/agents/install/local-settings";
import { describeFault, LOCAL_SETTINGS, settingsLayers } from "@/connector/agents/install/settings-file";
import { readIfPresent } from "@/connector/platform/files";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { readToml } from "@/lib/agents/settings/toml-table";
import { parseJson } from "@/lib/platform/json";
import { compareVersions } from "@/lib/platform/versions";
import { CONNECT_AGAIN, type Finding, failed, ok, warning } from "./check";

/** The first version with `onFailure`. Without it, a hook that times out lets a plan through. */
const OLDEST_CLAUDE = "2.1.295";

export async function checkHooks(config: CheckoutConfig): Promise<Finding> {
  const { node, dist } = config.setup;
  const gone = [node, join(dist, "hook.cjs")].find((path) => !existsSync(path));
  if (gone) return failed(`They run ${gone}, which is no longer there.`, CONNECT_AGAIN);
  try {
    localSettings.check?.(config);
  } catch (error) {
    return failed((error as Error).message, "Fix that file, then run `countersign connect` here.");
  }
  const layers = (await foldersToHook(config.setup)).map(settingsLayers);
  for (const [local] of layers) {
    const differing = Object.entries(hooksFor(config)).filter(([event, groups]) => {
      const installed = local?.settings?.hooks?.[event]?.filter(({ hooks }) => hooks.some(isOurs));
      return !isDeepStrictEqual(installed ?? [], groups);
    });
    const events = differing.map(([event]) => event).join(", ");
    if (events)
      return failed(`${local?.path} lacks Countersign's hooks, or they were changed: ${events}.`, CONNECT_AGAIN);
  }
  const skippedFile = layers.flat().find(({ fault }) => fault);
  return skippedFile ? warning(describeFault(skippedFile), "Fix that entry.") : ok(`They are in ${LOCAL_SETTINGS}.`);
}

export function checkMcp(config: CheckoutConfig): Finding {
  const starts = (entry: unknown) => {
    const { command, args } = Object(entry);
    return existsSync(String(command)) && existsSync(String(args?.[0])) && args[1] === "mcp";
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
    : warning(
        `It is registered with Claude Code, but not in ${codexConfigFile()}.`,
        codexRemedy(config) ?? CONNECT_AGAIN,
      );
}

export async function checkClaude(root: string): Promise<Finding> {
  const program = findClaude(process.env.PATH, { outside: root });
  if (!program)
    return warning("Claude Code is not on the PATH.", "Install it, unless you use only other agents, through MCP.");
  const args = [...program.args, "--version"];
  const { stdout } = await promisify(execFile)(program.command, args, { timeout: 10_000, windowsHide: true });
  const version = /\d+\.\d+\.\d+/.exec(stdout)?.[0];
  if (version && compareVersions(version, OLDEST_CLAUDE) >= 0) return ok(`Claude Code is ${version}.`);
  return failed(
    `Claude Code is ${version ?? "of no known version"}, and Countersign needs ${OLDEST_CLAUDE} or later.`,
    "Run `claude update`.",
  );
}
