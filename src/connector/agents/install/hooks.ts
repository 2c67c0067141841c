import { join } from "node:path";
import type { CheckoutConfig } from "@/connector/repositories/config";
import type { HookGroup, HookHandler } from "@/lib/agents/settings/claude-settings";
import { WRITE_GATE_TOOLS } from "@/lib/agents/write-gate/tool-call";
import { daemonUrl, HOOK_PATH } from "../daemon/address";
import type { Hooks, Owns } from "./settings-file";

const MARK = "--countersign";
/** The hook reports an expiry itself, so Claude Code's own limit is only a backstop. */
const SPARE_SECONDS = 120;

export const isOurs: Owns = (handler) =>
  (Array.isArray(handler?.args) && handler.args.includes(MARK)) || String(handler?.url).endsWith(HOOK_PATH);

/** With `args`, Claude Code starts the program directly: no shell, no quoting and no PATH. */
export function hooksFor({ folder, connection, setup }: CheckoutConfig): Hooks {
  const run = (options: object, ...job: ("report" | "point")[]): HookHandler => ({
    type: "command",
    command: setup.node,
    args: [join(setup.dist, "hook.cjs"), MARK, folder, ...job],
    ...options,
  });
  const timeout = Math.ceil(setup.waitMs / 1000) + SPARE_SECONDS;
  const statusMessage = `Waiting at ${connection.url}/waiting for a review`;
  const holdPlan = { matcher: "ExitPlanMode", hooks: [run({ timeout, onFailure: "block", statusMessage })] };
  const report = run({ timeout: 10, async: true }, "report");
  const otherTools = "^(?!(ExitPlanMode|AskUserQuestion)$)";
  // These run on every tool call, so they are HTTP hooks, installed only while the policy needs them.
  const askConnector = (isNeeded: boolean, matcher: string, options = {}): HookGroup[] =>
    isNeeded && setup.port
      ? [{ matcher, hooks: [{ type: "http", url: daemonUrl(setup.port), timeout: 10, ...options }] }]
      : [];
  const prepare = run({ timeout: 20 });
  const recordHarness = run({ timeout: 60, async: true, args: [join(setup.dist, "session-start.js"), MARK, folder] });
  const wording = { rewakeMessage: "A notice from your team:", rewakeSummary: "The harness has changed" };
  return {
    SessionStart: [{ hooks: [prepare, recordHarness, report] }],
    CwdChanged: [{ hooks: [run({ timeout: 10 })] }],
    FileChanged: [{ hooks: [run({ timeout: 10, asyncRewake: true, ...wording })] }],
    PreToolUse: [holdPlan, ...askConnector(setup.gated, WRITE_GATE_TOOLS, { onFailure: "block" })],
    PermissionRequest: [
      holdPlan,
      { matcher: "AskUserQuestion", hooks: [run({ timeout })] },
      ...(setup.permissionPrompts ? [{ matcher: otherTools, hooks: [run({ timeout })] }] : []),
    ],
    PostToolUse: [
      // The plan dialog hides other hooks' messages, but not the one shown after the plan file is written.
      { matcher: "Write", hooks: [run({ timeout: 10, if: "Write(//**/plans/*.md)" }, "point")] },
      { matcher: "ExitPlanMode|AskUserQuestion", hooks: [run({ timeout: SPARE_SECONDS })] },
      ...askConnector(setup.permissionPrompts, otherTools),
    ],
    // A failed tool fires only this event, and the reviewer's note must still be delivered.
    PostToolUseFailure: askConnector(setup.permissionPrompts, otherTools),
    UserPromptSubmit: [{ hooks: [prepare, report] }],
    Stop: [{ hooks: [report] }],
    StopFailure: [{ hooks: [report] }],
    SessionEnd: [{ hooks: [run({}, "report")] }],
  };
}
