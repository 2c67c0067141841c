// Enables the plugin through the user's settings. That needs no `claude` on the PATH, and can be undone exactly.
import { existsSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { readStored, writeStored } from "@/connector/platform/files";
import { hasHooks, hookedConfigs, otherConfigs } from "@/connector/repositories/config";
import { configFolder } from "@/connector/repositories/connection";
import { removeIn, setIn } from "@/lib/agents/settings/json-edit";
import { configFolderInShell, hasPosixShell } from "@/lib/platform/os";
import { editJsonFile } from "../../install/json-file";
import { commandFor, launchThrough } from "../../install/launcher";
import { LOCAL_SETTINGS } from "../../install/marks";
import { describeFault, settingsAt, settingsLayers, userSettingsFile } from "../../install/settings-file";
import type { InstallStep } from "../../install/step";
import { isWritable } from "../../install/user-file";
import { MAILBOXES, mailboxesFolder } from "../../mailbox/mailbox";
import { managedPolicy } from "./managed-settings";
import { MARKETPLACE, marketplaceAt, PLUGIN, removePlugin, staleFilesIn, writePlugin } from "./plugin-files";
import { hooksFor } from "./wanted-hooks";

const KNOWN = ["extraKnownMarketplaces", MARKETPLACE];
const ENABLED = ["enabledPlugins", PLUGIN];

export const pluginFolder = () => join(configFolder(), "marketplace");

/** Each CLAUDE_CONFIG_DIR has its own user settings. */
const enablingFilesRecord = () => join(configFolder(), "plugin.json");
const enablingFiles = () => readStored<string[]>(enablingFilesRecord()) ?? [];

export const isPluginInstalled = () => existsSync(enablingFilesRecord());

function currentContent() {
  const urls = hookedConfigs().map(({ connection }) => connection.url);
  return { hooks: hooksFor(commandFor, [...new Set(urls)].sort()), mailboxes: mailboxesFolder() };
}

export const refreshPlugin = () => writePlugin(pluginFolder(), currentContent());
export const stalePluginFiles = () => staleFilesIn(pluginFolder(), currentContent()).map(({ path }) => path);

export function isEnabledByUser() {
  const { settings } = settingsAt(userSettingsFile());
  const known = Object(settings?.extraKnownMarketplaces)[MARKETPLACE];
  return settings?.enabledPlugins?.[PLUGIN] === true && known?.source?.path === pluginFolder();
}

/** Why Claude Code would not load the plugin. The hooks then go into the checkout's own settings. */
export function obstacleToPlugin(): string | null {
  const { enablesPlugin, forbidsPlugin } = managedPolicy(pluginFolder());
  if (enablesPlugin) return null;
  if (forbidsPlugin) return forbidsPlugin;
  const user = settingsAt(userSettingsFile());
  if (user.fault) return `${describeFault(user)}.`;
  return isEnabledByUser() || isWritable(user.path) ? null : `${user.path} is read-only.`;
}

/** Whether a session that starts in this folder from now on runs the plugin's hooks. */
export function isPluginWorkingIn(folder: string) {
  if (!isPluginInstalled() || obstacleToPlugin()) return false;
  const isTurnedOff = settingsLayers(folder).some(({ settings }) => settings?.enabledPlugins?.[PLUGIN] === false);
  return managedPolicy(pluginFolder()).enablesPlugin || (isEnabledByUser() && !isTurnedOff);
}

function enable() {
  refreshPlugin();
  const path = userSettingsFile();
  const isManaged = managedPolicy(pluginFolder()).enablesPlugin;
  writeStored(enablingFilesRecord(), [...new Set([...enablingFiles(), ...(isManaged ? [] : [path])])]);
  if (isManaged) return "Your organisation's settings enable Countersign's plugin for Claude Code.";
  if (isEnabledByUser()) return "Claude Code has Countersign's plugin.";
  editJsonFile(configFolder(), path, (text) => setIn(setIn(text, KNOWN, marketplaceAt(pluginFolder())), ENABLED, true));
  return `Enabled Countersign's plugin in ${path}. It acts only in connected repositories. Restart any Claude Code that is running.`;
}

function disable(settingsFile: string) {
  editJsonFile(configFolder(), settingsFile, (text, { remove }) => remove(remove(text, ENABLED), KNOWN));
  // Claude Code keeps its own lists, and would report the missing folder.
  const lists = { "known_marketplaces.json": [MARKETPLACE], "installed_plugins.json": ["plugins", PLUGIN] };
  for (const [name, entry] of Object.entries(lists))
    editJsonFile(configFolder(), join(dirname(settingsFile), "plugins", name), (text) => removeIn(text, entry));
}

export const plugin: InstallStep = {
  install() {
    const obstacle = obstacleToPlugin();
    if (!obstacle) return [enable()];
    return [
      `Warning: ${obstacle} The hooks are in ${LOCAL_SETTINGS} instead, so a session that starts above this repository is not held.`,
    ];
  },

  uninstall({ folder }) {
    if (otherConfigs(folder).some(({ setup }) => hasHooks(setup))) return;
    const files = enablingFiles();
    rmSync(enablingFilesRecord(), { force: true });
    removePlugin(pluginFolder());
    files.forEach(disable);
  },
};

/** Writes a copy for managed settings, which works for every user of a machine. Returns the settings that enable it. */
export function exportPlugin(folder: string) {
  if (!hasPosixShell()) throw new Error("The plugin for managed settings needs Linux or macOS.");
  const launcher = launchThrough(`${configFolderInShell()}/launch.sh`);
  writePlugin(folder, {
    hooks: hooksFor((...program) => ({ command: "/bin/sh", args: [...launcher, "countersign", ...program] }), []),
    mailboxes: ["/bin/sh", "-c", `printf %s "${configFolderInShell()}/${MAILBOXES}"`],
  });
  return { extraKnownMarketplaces: { [MARKETPLACE]: marketplaceAt(folder) }, enabledPlugins: { [PLUGIN]: true } };
}
