import type { ClientAdapter } from "../adapter";
import { checkHooks } from "./check";
import { localSettings } from "./local-settings";
import { claudeMcp } from "./mcp";
import { plugin } from "./plugin";

export const claudeClient: ClientAdapter = {
  steps: [plugin, localSettings, claudeMcp],
  checkName: "hooks",
  check: checkHooks,
  reportsSessions: () => true,
};
