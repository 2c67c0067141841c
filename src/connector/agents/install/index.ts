import { ensureDaemon, logFile, stopDaemon } from "../daemon/control";
import { claudeMcp } from "./claude-mcp";
import { codexMcp } from "./codex-mcp";
import { gitExclude } from "./git-exclude";
import { localSettings } from "./local-settings";
import type { InstallStep } from "./step";
import { teamHint } from "./team-hint";

const daemon: InstallStep = {
  async install(config) {
    if (await ensureDaemon(config)) return [];
    throw new Error(`The connector did not start. ${logFile(config.folder)} says why.`);
  },
  uninstall: stopDaemon,
};

/** Installed in this order, and uninstalled in reverse. The connector rewrites hooks, so it stays last. */
export const INSTALL_STEPS: InstallStep[] = [gitExclude, localSettings, claudeMcp, codexMcp, teamHint, daemon];
