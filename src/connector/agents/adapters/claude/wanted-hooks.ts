import type { Marker } from "@/connector/repositories/config";
import type { HookGroup, HookHandler } from "@/lib/agents/settings/claude-settings";
import { WRITE_GATE_TOOLS } from "@/lib/agents/write-gate/tool-call";
import { CLAUDE_REPLY_TOOL } from "../../hook/protocol";
import type { commandFor } from "../../install/launcher";
import { MARK } from "../../install/marks";
import { type Hooks, type Owns, WAIT_SECONDS } from "../../install/settings-file";

/** Releases up to 0.2.0 also installed HTTP hooks. */
export const isOurs: Owns = (handler) =>
  (Array.isArray(handler?.args) && handler.args.includes(MARK)) ||
  String(handler?.url).endsWith("/countersign/connector");

/**
 * The same for every folder and policy, because Claude Code does not notice a change to a plugin. `urls` are the
 * servers at which a plan may wait.
 */
export function hooksFor(launch: typeof commandFor, urls: string[]): Hooks {
  const start = (options: object, ...program: Parameters<typeof launch>): HookHandler => ({
    type: "command",
    ...launch(...program),
    ...options,
  });
  const run = (options: object, ...job: ("report" | "point")[]) => start(options, "hook.cjs", ...job);
  const onEachCall = (marker: Marker, matcher: string, options = {}): HookGroup => ({
    matcher,
    hooks: [start({ timeout: 30, ...options }, "tool-hook.js", marker)],
  });
  const where = urls.length > 0 ? `at ${urls.map((url) => `${url}/waiting`).join(" or ")}` : "in Countersign";
  const waiting = { timeout: WAIT_SECONDS, onFailure: "block", statusMessage: `Waiting ${where} for a review` };
  const holdPlan = { matcher: "ExitPlanMode", hooks: [run(waiting)] };
  // The largest diff takes most of a minute to read and send.
  const report = run({ timeout: 120, async: true }, "report");
  // Closes an answered permission prompt, and delivers its reviewer's note, even if the tool failed.
  const afterTool = onEachCall("prompts", "^(?!(ExitPlanMode|AskUserQuestion)$)");
  const prepare = run({ timeout: 20 });
  const wording = { rewakeMessage: "A notice from your team:", rewakeSummary: "A message from Countersign" };
  return {
    SessionStart: [{ hooks: [prepare, start({ timeout: 60, async: true }, "session-start.js"), report] }],
    CwdChanged: [{ hooks: [run({ timeout: 10 })] }],
    FileChanged: [{ hooks: [run({ timeout: 10, asyncRewake: true, ...wording })] }],
    PreToolUse: [holdPlan, onEachCall("gated", WRITE_GATE_TOOLS, { onFailure: "block" })],
    // A slash command's inline shell runs before any tool does.
    UserPromptExpansion: [onEachCall("gated", "", { onFailure: "block" })],
    PermissionRequest: [holdPlan, { matcher: "^(?!ExitPlanMode$)", hooks: [run({ timeout: WAIT_SECONDS })] }],
    PostToolUse: [
      // The plan dialog hides other hooks' messages, but not the one shown after the plan file is written.
      { matcher: "Write", hooks: [run({ timeout: 10, if: "Write(//**/plans/*.md)" }, "point")] },
      { matcher: "ExitPlanMode|AskUserQuestion", hooks: [run({ timeout: 120 })] },
      afterTool,
      { matcher: CLAUDE_REPLY_TOOL, hooks: [run({ timeout: 10 }, "point")] },
    ],
    PostToolUseFailure: [afterTool],
    UserPromptSubmit: [{ hooks: [prepare, report] }],
    Stop: [{ hooks: [report] }],
    StopFailure: [{ hooks: [report] }],
    SessionEnd: [{ hooks: [run({}, "report")] }],
  };
}
