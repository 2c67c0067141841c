// The plugin, inside a marketplace of its own. Claude Code reads both straight from their folder.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { readIfPresent } from "@/connector/platform/files";
import { RELEASE } from "@/lib/platform/release";
import { DIST } from "../../install/launcher";
import type { Hooks } from "../../install/settings-file";

export const MARKETPLACE = "countersign";
export const PLUGIN = `countersign@${MARKETPLACE}`;

const ABOUT = {
  name: "countersign",
  description: "Holds plans in connected repositories until the team approves them.",
};

/** The entry for `extraKnownMarketplaces`. */
export const marketplaceAt = (path: string) => ({ source: { source: "directory", path } });

interface PluginContent {
  hooks: Hooks;
  /** For the mod: the folder of the sessions' mailboxes, or a command that prints it. */
  mailboxes: string | string[];
}

/** The files that do not have this content. */
export function staleFilesIn(folder: string, { hooks, mailboxes }: PluginContent) {
  const mod = `const MAILBOXES = ${JSON.stringify(mailboxes)};\n${readFileSync(join(DIST, "mod.mjs"), "utf8")}`;
  const files = {
    ".claude-plugin/marketplace.json": {
      name: MARKETPLACE,
      owner: { name: "Countersign" },
      plugins: [{ ...ABOUT, source: "./plugin" }],
    },
    "plugin/.claude-plugin/plugin.json": { ...ABOUT, version: RELEASE },
    "plugin/hooks/hooks.json": { modules: ["./mod.js"], hooks },
  };
  const texts = Object.entries(files).map(([name, value]) => ({ name, text: `${JSON.stringify(value, null, 2)}\n` }));
  return [{ name: "plugin/hooks/mod.js", text: mod }, ...texts]
    .map(({ name, text }) => ({ path: join(folder, name), text }))
    .filter(({ path, text }) => readIfPresent(path) !== text);
}

export function writePlugin(folder: string, content: PluginContent) {
  for (const { path, text } of staleFilesIn(folder, content)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text);
  }
}

/** Leaves the plugin's empty folder. Without it, a session that is still running would refuse every tool call. */
export function removePlugin(folder: string) {
  for (const path of [".claude-plugin", "plugin/.claude-plugin", "plugin/hooks"])
    rmSync(join(folder, path), { recursive: true, force: true });
}
