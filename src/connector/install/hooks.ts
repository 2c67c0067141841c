import { join } from "node:path";
import type { HookHandler } from "@/lib/settings/claude-settings";
import type { Site } from "../setup";
import type { Hooks, Owns } from "./settings-file";

const MARK = "--countersign";
/** The hook reports an expiry itself, so Claude Code's own limit is only a backstop. */
const SPARE_SECONDS = 120;

export const isOurs: Owns = (handler) => Array.isArray(handler?.args) && handler.args.includes(MARK);

/** With `args`, Claude Code starts the program directly: no shell, no quoting and no PATH. */
export function hooksFor({ folder, connection, setup }: Site): Hooks {
  const run = (options: object, ...job: "report"[]): HookHandler => ({
    type: "command",
    command: setup.node,
    args: [join(setup.dist, "hook.cjs"), MARK, folder, ...job],
    ...options,
  });
  const timeout = Math.ceil(setup.waitMs / 1000) + SPARE_SECONDS;
  const statusMessage = `Waiting for review at ${connection.url}/waiting`;
  const holdPlan = { matcher: "ExitPlanMode", hooks: [run({ timeout, onFailure: "block", statusMessage })] };
  const report = run({ timeout: 10, async: true }, "report");
  const otherTools = { matcher: "^(?!(ExitPlanMode|AskUserQuestion)$)" };
  return {
    PreToolUse: [holdPlan],
    PermissionRequest: [
      holdPlan,
      { matcher: "AskUserQuestion", hooks: [run({ timeout })] },
      ...(setup.permissionPrompts ? [{ ...otherTools, hooks: [run({ timeout })] }] : []),
    ],
    PostToolUse: [
      { matcher: "ExitPlanMode|AskUserQuestion", hooks: [run({ timeout: SPARE_SECONDS })] },
      ...(setup.permissionPrompts ? [{ ...otherTools, hooks: [run({ timeout: 10 })] }] : []),
    ],
    UserPromptSubmit: [{ hooks: [run({ timeout: 10 }), report] }],
    Stop: [{ hooks: [report] }],
    SessionEnd: [{ hooks: [run({}, "report")] }],
  };
}
