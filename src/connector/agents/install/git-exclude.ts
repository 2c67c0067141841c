import { existsSync } from "node:fs";
import { readIfPresent } from "@/connector/platform/files";
import { git, gitSync, outputPath } from "@/connector/repositories/git";
import { LOCAL_SETTINGS } from "./marks";
import type { InstallStep, PartialConfig } from "./step";
import { isWritable, writeUserFile } from "./user-file";

const ENTRY = `\n# Added by countersign connect\n/${LOCAL_SETTINGS}\n`;

function editExclude({ setup }: PartialConfig, change: (text: string) => string) {
  if (!existsSync(setup.commonDir)) return;
  const path = outputPath(setup, gitSync(setup, ["rev-parse", "--git-path", "info/exclude"]));
  const text = readIfPresent(path) ?? "";
  if (change(text) === text) return;
  if (isWritable(path)) writeUserFile(path, change(text));
}

/** Hides the local settings from `git status` without touching a tracked file. */
export const gitExclude: InstallStep = {
  async install(config) {
    editExclude(config, (text) => (text.includes(ENTRY) ? text : text + ENTRY));
    const [folder] = config.setup.hookedFolders;
    if (!folder || !(await git(folder, ["ls-files", "--", LOCAL_SETTINGS]))) return [];
    return [
      `Warning: git tracks ${LOCAL_SETTINGS}, so it shows as changed. It holds no token, but it says that this clone is connected. Untrack it: git rm --cached ${LOCAL_SETTINGS}`,
    ];
  },

  uninstall: (config) => editExclude(config, (text) => text.replace(ENTRY, "")),
};
