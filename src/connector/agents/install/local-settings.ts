import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { setIn } from "@/lib/agents/settings/json-edit";
import { hooksFor, isOurs } from "./hooks";
import { type Editor, editJsonFile, valueAt } from "./json-file";
import { describeFault, LOCAL_SETTINGS, requireValidSettings, settingsLayers, withHooks } from "./settings-file";
import type { InstallStep, PartialConfig } from "./step";
import { CONNECTED_VARIABLE } from "./team-hint";

const MODE = ["permissions", "defaultMode"];
const CONNECTED = ["env", CONNECTED_VARIABLE];

function withoutPlanMode(text: string, { original, remove }: Editor): string {
  if (valueAt(text, MODE) !== "plan") return text;
  const earlier = valueAt(original, MODE);
  return earlier ? setIn(text, MODE, earlier) : remove(text, MODE);
}

const filesOf = ({ setup }: PartialConfig) =>
  setup.hookedFolders.filter((folder) => existsSync(folder)).map((folder) => join(folder, LOCAL_SETTINGS));

export function editLocalSettings(config: PartialConfig, change: (text: string, editor: Editor) => string) {
  for (const path of filesOf(config)) editJsonFile(config.folder, path, change);
}

/** Updates the installed hooks to match the setup. A running session picks the change up within seconds. */
export function updateHooks(config: CheckoutConfig) {
  filesOf(config).forEach(requireValidSettings);
  editLocalSettings(config, (text, editor) => {
    // If our hooks are missing, the user removed them or the file is half saved. Do not overwrite it.
    if (withHooks(text, editor, isOurs, {}) === text)
      throw new Error(`${LOCAL_SETTINGS} has lost Countersign's hooks. Run \`countersign connect\` again.`);
    return withHooks(text, editor, isOurs, hooksFor(config));
  });
}

export function installLocalSettings(config: CheckoutConfig) {
  const { planMode } = config.setup;
  editLocalSettings(config, (text, editor) => setIn(withHooks(text, editor, isOurs, hooksFor(config)), CONNECTED, "1"));
  if (planMode !== undefined)
    editLocalSettings(config, planMode ? (text) => setIn(text, MODE, "plan") : withoutPlanMode);
}

/** Claude Code reads the main worktree's local settings in every worktree, present and future. */
export const localSettings: InstallStep = {
  check(config) {
    filesOf(config).forEach(requireValidSettings);
    for (const folder of config.setup.hookedFolders) {
      const deciding = settingsLayers(folder).find(({ settings }) => settings?.disableAllHooks !== undefined);
      if (deciding?.settings?.disableAllHooks) {
        throw new Error(`${deciding.path} sets disableAllHooks, so no plan would wait for review. Remove that entry.`);
      }
    }
  },

  install(config) {
    const { root, planMode } = config.setup;
    installLocalSettings(config);
    return [
      `Hooks are in ${LOCAL_SETTINGS}, for every worktree of this repository.`,
      ...(planMode ? ["Claude Code starts in plan mode here."] : []),
      ...settingsLayers(root).flatMap((layer) => (layer.fault ? `Warning: ${describeFault(layer)}` : [])),
    ];
  },

  uninstall(config) {
    editLocalSettings(config, (text, editor) => {
      const rest = editor.remove(withHooks(text, editor, isOurs, {}), CONNECTED);
      return config.setup.planMode ? withoutPlanMode(rest, editor) : rest;
    });
  },
};
