// An organisation's settings outrank the user's, and can turn hooks off without a word.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { ignoreErrors, readIfPresent } from "@/connector/platform/files";
import { parseJson } from "@/lib/platform/json";
import { managedSettingsFolder } from "@/lib/platform/os";
import { withoutBom } from "@/lib/platform/text/bom";
import { userSettingsFile } from "../../install/settings-file";
import { PLUGIN } from "./plugin-files";

const UNREADABLE = ["ENOENT", "ENOTDIR", "EACCES", "EPERM"];
const ASK_ADMINISTRATOR =
  "Ask your administrator to enable Countersign's plugin in managed settings. `countersign plugin FOLDER` writes it, and prints the entries to add.";

/** Highest precedence first: what Claude Code last fetched from the organisation, then this machine's files. */
function managedFiles() {
  const dropIns = join(managedSettingsFolder(), "managed-settings.d");
  const names = (ignoreErrors(UNREADABLE, () => readdirSync(dropIns)) ?? []).filter((name) => name.endsWith(".json"));
  return [
    join(dirname(userSettingsFile()), "remote-settings.json"),
    ...names
      .sort()
      .reverse()
      .map((name) => join(dropIns, name)),
    join(managedSettingsFolder(), "managed-settings.json"),
  ];
}

/** What managed settings mean for the plugin in `pluginFolder`. */
export function managedPolicy(pluginFolder: string) {
  const layers = managedFiles().map((path) => {
    const text = withoutBom(ignoreErrors(UNREADABLE, () => readIfPresent(path)) ?? "");
    const parsed = parseJson(text.trim() || "{}");
    return { path, isInvalid: parsed === undefined, settings: Object(parsed) };
  });
  const invalid = layers.find(({ isInvalid }) => isInvalid);
  /** The cause in words, if the file that decides this setting gives it a value that `matches`. */
  function cause(name: string, matches: (value: unknown) => unknown = (value) => value === true) {
    const layer = layers.find(({ settings }) => settings[name] !== undefined);
    return layer && matches(layer.settings[name]) ? `Your organisation sets ${name} in ${layer.path}` : null;
  }
  const listsOurs = (sources: unknown) =>
    Array.isArray(sources) && sources.some((source) => source?.path === pluginFolder);
  const choice = layers.find(({ settings }) => settings.enabledPlugins?.[PLUGIN] !== undefined);
  const enablesPlugin = choice?.settings.enabledPlugins[PLUGIN] === true;
  const forbidding = enablesPlugin
    ? null
    : ((choice && `Your organisation turns ${PLUGIN} off in ${choice.path}`) ??
      cause("strictKnownMarketplaces", (sources) => !listsOurs(sources)) ??
      cause("blockedMarketplaces", listsOurs));
  const allOff = cause("disableAllHooks");
  const oursOff =
    (!enablesPlugin && cause("allowManagedHooksOnly")) ||
    (forbidding && cause("strictPluginOnlyCustomization", (kinds) => kinds === true || `${kinds}`.includes("hooks")));
  const httpLimit = cause("allowedHttpHookUrls", Array.isArray);
  return {
    enablesPlugin,
    unknown: invalid && `${invalid.path} is not valid JSON, so Countersign cannot tell whether it turns hooks off.`,
    forbidsPlugin: forbidding && `${forbidding}, which rules out Countersign's plugin.`,
    silencesHooks:
      allOff || oursOff
        ? {
            message: `${allOff ?? oursOff}, so Claude Code runs none of Countersign's hooks: no plan waits for review, and no write is held.`,
            remedy: allOff ? "Ask your administrator to remove that entry." : ASK_ADMINISTRATOR,
          }
        : null,
    limitsHttpHooks: httpLimit && `${httpLimit}. That needs no change, as Countersign uses no HTTP hooks.`,
  };
}
