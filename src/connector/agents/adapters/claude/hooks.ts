import type { HookInput } from "../../hook/protocol";
import type { HookAdapter } from "../adapter";

/** The connector's events and replies are modelled on Claude Code's, so there is nothing to translate. */
export const claudeHooks: HookAdapter<HookInput> = {
  read: (event) => [event],
  write: (reply) => reply,
  planTool: "ExitPlanMode",
  answersPlanDialog: true,
};
