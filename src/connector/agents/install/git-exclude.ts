import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readIfPresent } from "@/connector/platform/files";
import { git } from "@/connector/repositories/git";
import { LOCAL_SETTINGS } from "./settings-file";
import type { InstallStep, PartialConfig } from "./step";

const ENTRY = `\n# Added by countersign connect\n/${LOCAL_SETTINGS}\n`;

function editExclude({ setup }: PartialConfig, change: (text: string) => string) {
  const path = join(setup.commonDir, "info", "exclude");
  const text = readIfPresent(path) ?? "";
  if (change(text) === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, change(text));
}

/** Hides the local settings from `git status` without touching a tracked file. */
export const gitExclude: InstallStep = {
  async install(config) {
    editExclude(config, (text) => (text.includes(ENTRY) ? text : text + ENTRY));
    const [folder] = config.setup.hookedFolders;
    if (!folder || !(await git(folder, ["ls-files", "--", LOCAL_SETTINGS]))) return [];
    return [
      `Warning: git tracks ${LOCAL_SETTINGS}, so it shows as changed. It holds no token, but its paths work only on this machine. Untrack it: git rm --cached ${LOCAL_SETTINGS}`,
    ];
  },

  uninstall: (config) => editExclude(config, (text) => text.replace(ENTRY, "")),
};
