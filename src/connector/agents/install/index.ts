import { claudeMcp } from "./claude-mcp";
import { codexMcp } from "./codex-mcp";
import { gitExclude } from "./git-exclude";
import { localSettings } from "./local-settings";
import { plugin } from "./plugin";
import type { InstallStep } from "./step";
import { teamHint } from "./team-hint";

/** Installed in this order, and uninstalled in reverse. */
export const INSTALL_STEPS: InstallStep[] = [gitExclude, plugin, localSettings, claudeMcp, codexMcp, teamHint];
