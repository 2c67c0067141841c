import { claudeMcp } from "./claude-mcp";
import { codexMcp } from "./codex-mcp";
import { daemon } from "./daemon";
import { gitExclude } from "./git-exclude";
import { localSettings } from "./local-settings";
import type { InstallStep } from "./step";
import { teamHint } from "./team-hint";

/** Installed in this order, and uninstalled in reverse. The connector rewrites hooks, so it stays last. */
export const INSTALL_STEPS: InstallStep[] = [gitExclude, localSettings, claudeMcp, codexMcp, teamHint, daemon];
