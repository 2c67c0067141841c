import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Site } from "@/connector/repositories/setup";
import { setIn } from "@/lib/agents/settings/json-edit";
import { hooksFor, isOurs } from "./hooks";
import { type Editor, editJsonFile, valueAt } from "./json-file";
import { describeFault, LOCAL_SETTINGS, requireSound, settingsLayers, withHooks } from "./settings-file";
import type { InstallStep, Place } from "./step";
import { CONNECTED_VARIABLE } from "./team-hint";

const MODE = ["permissions", "defaultMode"];
const CONNECTED = ["env", CONNECTED_VARIABLE];

function withoutPlanMode(text: string, { original, remove }: Editor): string {
  if (valueAt(text, MODE) !== "plan") return text;
  const earlier = valueAt(original, MODE);
  return earlier ? setIn(text, MODE, earlier) : remove(text, MODE);
}

const filesOf = ({ setup }: Place) =>
  setup.hookedFolders.filter((folder) => existsSync(folder)).map((folder) => join(folder, LOCAL_SETTINGS));

export function editLocalSettings(place: Place, change: (text: string, editor: Editor) => string) {
  for (const path of filesOf(place)) editJsonFile(place.folder, path, change);
}

/** Updates the installed hooks to match the setup. A running session picks the change up within seconds. */
export function updateHooks(site: Site) {
  filesOf(site).forEach(requireSound);
  editLocalSettings(site, (text, editor) => {
    // If our hooks are missing, the user removed them or the file is half saved. Do not overwrite it.
    if (withHooks(text, editor, isOurs, {}) === text)
      throw new Error(`${LOCAL_SETTINGS} has lost Countersign's hooks. Run \`countersign connect\` again.`);
    return withHooks(text, editor, isOurs, hooksFor(site));
  });
}

export function installLocalSettings(site: Site) {
  const { planMode } = site.setup;
  editLocalSettings(site, (text, editor) => setIn(withHooks(text, editor, isOurs, hooksFor(site)), CONNECTED, "1"));
  if (planMode !== undefined) editLocalSettings(site, planMode ? (text) => setIn(text, MODE, "plan") : withoutPlanMode);
}

/** Claude Code reads the main worktree's local settings in every worktree, present and future. */
export const localSettings: InstallStep = {
  check(place) {
    filesOf(place).forEach(requireSound);
    for (const folder of place.setup.hookedFolders) {
      const deciding = settingsLayers(folder).find(({ settings }) => settings?.disableAllHooks !== undefined);
      if (deciding?.settings?.disableAllHooks) {
        throw new Error(`${deciding.path} sets disableAllHooks, so no plan would wait for review. Remove that entry.`);
      }
    }
  },

  install(site) {
    const { root, planMode } = site.setup;
    installLocalSettings(site);
    return [
      `Hooks are in ${LOCAL_SETTINGS}, for every worktree of this repository.`,
      ...(planMode ? ["Claude Code starts in plan mode here."] : []),
      ...settingsLayers(root).flatMap((layer) => (layer.fault ? `Warning: ${describeFault(layer)}` : [])),
    ];
  },

  uninstall(place) {
    editLocalSettings(place, (text, editor) => {
      const rest = editor.remove(withHooks(text, editor, isOurs, {}), CONNECTED);
      return place.setup.planMode ? withoutPlanMode(rest, editor) : rest;
    });
  },
};
