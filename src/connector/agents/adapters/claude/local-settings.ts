import { existsSync } from "node:fs";
import { join } from "node:path";
import { realPathOf } from "@/connector/platform/files";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { setIn } from "@/lib/agents/settings/json-edit";
import { isWithin } from "@/lib/platform/os";
import { type Editor, editJsonFile, valueAt } from "../../install/json-file";
import { commandFor } from "../../install/launcher";
import { CONNECTED_VARIABLE, hasOwnHooks, LOCAL_SETTINGS, MARK } from "../../install/marks";
import { describeFault, requireValidSettings, settingsLayers, withHooks } from "../../install/settings-file";
import type { InstallStep, PartialConfig } from "../../install/step";
import { isWritable } from "../../install/user-file";
import { PLUGIN } from "./plugin-files";
import { hooksFor, isOurs } from "./wanted-hooks";

const MODE = ["permissions", "defaultMode"];
const CONNECTED = ["env", CONNECTED_VARIABLE];

function withoutPlanMode(text: string, { original, remove }: Editor): string {
  if (valueAt(text, MODE) !== "plan") return text;
  const earlier = valueAt(original, MODE);
  return earlier ? setIn(text, MODE, earlier) : remove(text, MODE);
}

const foldersOf = ({ setup }: PartialConfig) => setup.hookedFolders.filter((folder) => existsSync(folder));

/** Why a folder's local settings must be left alone. Behind a link, they may be another repository's too. */
function obstacleIn(folder: string): string | null {
  const path = join(folder, LOCAL_SETTINGS);
  const target = realPathOf(path);
  if (!isWithin(folder, target)) return `${path} leads out of this repository, to ${target}.`;
  return isWritable(path) ? null : `${path} is read-only.`;
}

/** An earlier release also wrote through links, and what it wrote there must still be changed and removed. */
const editableFolders = (config: PartialConfig) =>
  foldersOf(config).filter((folder) => !obstacleIn(folder) || hasOwnHooks(folder));

export function editLocalSettings(config: PartialConfig, change: (text: string, editor: Editor) => string) {
  for (const folder of editableFolders(config)) editJsonFile(config.folder, join(folder, LOCAL_SETTINGS), change);
}

export const localHooksFor = ({ folder, connection, setup }: CheckoutConfig) =>
  setup.usesPlugin ? {} : hooksFor((...program) => commandFor(...program, MARK, folder), [connection.url]);

/** Brings hooks that are there up to date. A running session picks the change up within seconds. */
export function updateLocalHooks(config: CheckoutConfig) {
  for (const folder of foldersOf(config).filter(hasOwnHooks)) {
    editJsonFile(config.folder, join(folder, LOCAL_SETTINGS), (text, editor) =>
      withHooks(text, editor, isOurs, localHooksFor(config)),
    );
  }
}

export function installLocalSettings(config: CheckoutConfig) {
  const { planMode } = config.setup;
  editLocalSettings(config, (text, editor) => {
    const marked = setIn(withHooks(text, editor, isOurs, localHooksFor(config)), CONNECTED, "1");
    if (planMode === undefined) return marked;
    return planMode ? setIn(marked, MODE, "plan") : withoutPlanMode(marked, editor);
  });
}

function requireHooksOn(folder: string, usesPlugin?: boolean) {
  const layers = settingsLayers(folder);
  const all = layers.find(({ settings }) => settings?.disableAllHooks !== undefined);
  // `connect` itself turns the plugin on in the last layer.
  const ours = layers.slice(0, -1).find(({ settings }) => settings?.enabledPlugins?.[PLUGIN] !== undefined);
  const cause =
    (all?.settings?.disableAllHooks && `${all.path} sets disableAllHooks`) ||
    (usesPlugin && ours?.settings?.enabledPlugins?.[PLUGIN] === false && `${ours.path} turns ${PLUGIN} off`);
  if (cause) throw new Error(`${cause}, so no plan would wait for review. Remove that entry.`);
}

/** Claude Code reads the main worktree's local settings in every worktree, present and future. */
export const localSettings: InstallStep = {
  check(config) {
    const { usesPlugin } = config.setup;
    for (const folder of foldersOf(config)) {
      requireValidSettings(join(folder, LOCAL_SETTINGS));
      requireHooksOn(folder, usesPlugin);
      const obstacle = !usesPlugin && obstacleIn(folder);
      if (obstacle) throw new Error(`${obstacle} Countersign's hooks must go there, as its plugin cannot be enabled.`);
    }
  },

  install(config) {
    const { root, planMode } = config.setup;
    installLocalSettings(config);
    const obstacle = foldersOf(config).map(obstacleIn).find(Boolean);
    const unchanged = `It was left alone, so Claude Code may ask before it uses Countersign's MCP tools${planMode ? ", and plan mode is not the default" : ""}.`;
    return [
      ...(obstacle ? [`Warning: ${obstacle} ${unchanged}`] : planMode ? ["Claude Code starts in plan mode here."] : []),
      ...settingsLayers(root)
        .slice(0, -1)
        .flatMap((layer) => (layer.fault ? `Warning: ${describeFault(layer)}` : [])),
    ];
  },

  uninstall(config) {
    editLocalSettings(config, (text, editor) => {
      const rest = editor.remove(withHooks(text, editor, isOurs, {}), CONNECTED);
      return config.setup.planMode ? withoutPlanMode(rest, editor) : rest;
    });
  },
};
