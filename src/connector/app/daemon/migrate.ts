// Up to 0.2.0, each checkout had its own hooks and its own connector. At every step of the move, some hook guards it.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { updateLocalHooks } from "@/connector/agents/adapters/claude/local-settings";
import { updateClaudeMcp } from "@/connector/agents/adapters/claude/mcp";
import { isPluginWorkingIn } from "@/connector/agents/adapters/claude/plugin";
import { runningSessions } from "@/connector/agents/sessions/watched";
import { type CheckoutConfig, hasHooks, isMarked, saveSetup, updateSetup } from "@/connector/repositories/config";

/** A checkout's own connector exits once this file is gone. */
export const ownConnectorFile = (stateFolder: string) => join(stateFolder, "connector.pid");

/** Points the checkout's own hooks at this connector, which running sessions notice within seconds. */
export function takeOver(config: CheckoutConfig) {
  const pidFile = ownConnectorFile(config.folder);
  if (!existsSync(pidFile) && isMarked(config.folder, "hooked") === hasHooks(config.setup)) return;
  rmSync(pidFile, { force: true });
  saveSetup(config);
  updateLocalHooks(config);
  updateClaudeMcp(config);
}

/** Waits until no session is running there, as one that started before the plugin came would be left with no hooks. */
export function moveToPlugin(config: CheckoutConfig) {
  const { setup } = config;
  if (setup.usesPlugin || !hasHooks(setup) || !isPluginWorkingIn(setup.root)) return;
  if (runningSessions(config).length > 0) return;
  updateSetup(config, { usesPlugin: true });
  updateLocalHooks(config);
}
