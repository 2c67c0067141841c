// The plugin, inside a marketplace of its own. Claude Code reads both straight from their folder.
import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { readIfPresent } from "@/connector/platform/files";
import { RELEASE } from "@/lib/platform/release";
import type { Hooks } from "./settings-file";

export const MARKETPLACE = "countersign";
export const PLUGIN = `countersign@${MARKETPLACE}`;

const ABOUT = {
  name: "countersign",
  description: "Holds plans in connected repositories until the team approves them.",
};

/** The entry for `extraKnownMarketplaces`. */
export const marketplaceAt = (path: string) => ({ source: { source: "directory", path } });

/** The files that do not have the content that these hooks need. */
export function staleFilesIn(folder: string, hooks: Hooks) {
  const files = {
    ".claude-plugin/marketplace.json": {
      name: MARKETPLACE,
      owner: { name: "Countersign" },
      plugins: [{ ...ABOUT, source: "./plugin" }],
    },
    "plugin/.claude-plugin/plugin.json": { ...ABOUT, version: RELEASE },
    "plugin/hooks/hooks.json": { hooks },
  };
  return Object.entries(files)
    .map(([name, value]) => ({ path: join(folder, name), text: `${JSON.stringify(value, null, 2)}\n` }))
    .filter(({ path, text }) => readIfPresent(path) !== text);
}

export function writePlugin(folder: string, hooks: Hooks) {
  for (const { path, text } of staleFilesIn(folder, hooks)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text);
  }
}

/** Leaves the plugin's empty folder. Without it, a session that is still running would refuse every tool call. */
export function removePlugin(folder: string) {
  for (const path of [".claude-plugin", "plugin/.claude-plugin", "plugin/hooks"])
    rmSync(join(folder, path), { recursive: true, force: true });
}
