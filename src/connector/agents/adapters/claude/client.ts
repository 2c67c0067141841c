import { claudeMcp } from "../../install/claude-mcp";
import { localSettings } from "../../install/local-settings";
import { plugin } from "../../install/plugin";
import type { ClientAdapter } from "../adapter";
import { checkHooks } from "./check";

export const claudeClient: ClientAdapter = {
  steps: [plugin, localSettings, claudeMcp],
  checkName: "hooks",
  check: checkHooks,
  reportsSessions: () => true,
};
