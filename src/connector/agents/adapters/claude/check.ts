// Whether Claude Code will run Countersign's hooks in this checkout.
import { execFile } from "node:child_process";
import { isDeepStrictEqual, promisify } from "node:util";
import { CONNECT_AGAIN, type Finding, failed, ok, warning } from "@/connector/platform/finding";
import { type CheckoutConfig, hasHooks } from "@/connector/repositories/config";
import { foldersToHook } from "../../install/hooked-folders";
import { commandFor } from "../../install/launcher";
import { LOCAL_SETTINGS } from "../../install/marks";
import { describeFault, settingsLayers, userSettingsFile } from "../../install/settings-file";
import { localHooksFor, localSettings } from "./local-settings";
import { managedPolicy } from "./managed-settings";
import { isEnabledByUser, isPluginWorkingIn, obstacleToPlugin, pluginFolder, stalePluginFiles } from "./plugin";
import { isOurs } from "./wanted-hooks";

type Layers = ReturnType<typeof settingsLayers>;

async function faultOfLauncher() {
  const { command, args } = commandFor("main.js", "--version");
  const { stdout } = await promisify(execFile)(command, args, { timeout: 10_000, windowsHide: true }).catch(() => ({
    stdout: "",
  }));
  return stdout ? null : "They cannot start Node and Countersign's files.";
}

function faultOfPlugin() {
  if (managedPolicy(pluginFolder()).enablesPlugin) return null;
  const [stale] = stalePluginFiles();
  if (stale) return `${stale} is missing, or was changed.`;
  return (
    obstacleToPlugin() ?? (isEnabledByUser() ? null : `${userSettingsFile()} does not enable Countersign's plugin.`)
  );
}

function faultOfLocalHooks(config: CheckoutConfig, [local]: Layers) {
  const differing = Object.entries(localHooksFor(config)).filter(([event, groups]) => {
    const installed = local?.settings?.hooks?.[event]?.filter(({ hooks }) => hooks.some(isOurs));
    return !isDeepStrictEqual(installed ?? [], groups);
  });
  const events = differing.map(([event]) => event).join(", ");
  return events && `${local?.path} lacks Countersign's hooks, or they are of another release: ${events}.`;
}

export async function checkHooks(config: CheckoutConfig): Promise<Finding> {
  if (!hasHooks(config.setup)) return failed("`countersign connect` has not set this up.", CONNECT_AGAIN);
  const { silencesHooks, limitsHttpHooks, unknown } = managedPolicy(pluginFolder());
  if (silencesHooks) return failed(silencesHooks.message, silencesHooks.remedy);
  try {
    localSettings.check?.(config);
  } catch (error) {
    return failed((error as Error).message, "Fix that file, then run `countersign connect` here.");
  }
  const { usesPlugin } = config.setup;
  const layers = (await foldersToHook(config.setup)).map(settingsLayers);
  const fault =
    (usesPlugin ? faultOfPlugin() : layers.map((each) => faultOfLocalHooks(config, each)).find(Boolean)) ||
    (await faultOfLauncher());
  if (fault) return failed(fault, CONNECT_AGAIN);
  const skippedFile = layers.flat().find(({ fault }) => fault);
  if (skippedFile) return warning(describeFault(skippedFile), "Fix that entry.");
  if (unknown) return warning(unknown, "Ask your administrator to fix it.");
  if (!usesPlugin && !isPluginWorkingIn(config.setup.root)) {
    const message = `They are in ${LOCAL_SETTINGS}, so a session that starts above this repository is not held.`;
    const obstacle = obstacleToPlugin();
    return warning(
      message,
      obstacle ? `${obstacle} Once that has changed, run \`countersign connect\`.` : CONNECT_AGAIN,
    );
  }
  const where = usesPlugin
    ? "Countersign's plugin runs them."
    : `They are in ${LOCAL_SETTINGS} until no session is running here. The plugin then takes over.`;
  return ok([where, limitsHttpHooks].filter(Boolean).join("\n"));
}
