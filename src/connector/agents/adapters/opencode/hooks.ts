import { join, resolve } from "node:path";
import { gistOf } from "../../hook/protocol";
import { mailboxOf } from "../../mailbox/mailbox";
import { ACTIVE } from "../../mailbox/names";
import type { HookAdapter } from "../adapter";
import { command, edit, otherTool, patch, presentsPlan, startsOnPlan, type Tool, textOf } from "../events";
import type { Event } from "./event";

const HARMLESS = `read glob grep list lsp webfetch websearch codesearch todowrite todoread question skill task
  invalid plan_enter plan_exit submit_plan`.split(/\s+/);

const SIMPLE_EVENTS = { load: "Load", idle: "Stop", error: "StopFailure", abort: "Interrupt", end: "SessionEnd" };

function toolsOf({ tool = "", args = {}, directory }: Event): (Tool & { cwd?: string })[] {
  if (tool === "bash") return [{ ...command(args.command), cwd: resolve(directory, textOf(args.workdir) ?? "") }];
  if (tool === "write" || tool === "edit" || tool === "multiedit") return [edit(args.filePath)];
  if (tool === "apply_patch") return patch(args.patchText);
  return [otherTool(tool, args, HARMLESS, "countersign_")];
}

/** A call as a person is shown it, with nothing left out. */
function shownToolOf({ tool, args, asksFor }: Event): Tool {
  return { tool_name: tool === "bash" ? "Bash" : tool, tool_input: { ...args, ...(asksFor && { asksFor }) } };
}

export const opencodeHooks: HookAdapter<Event> = {
  read(event) {
    const { name, directory, text = "" } = event;
    const session = {
      session_id: event.session,
      agent_id: event.subagent,
      cwd: directory,
      transcript_path: join(mailboxOf(event.session), ACTIVE),
      plans_folder: join(directory, ".opencode", "plans"),
    };
    switch (name) {
      case "prompt":
        return [
          ...(event.start ? [{ ...session, hook_event_name: "SessionStart", source: event.start }] : []),
          { ...session, hook_event_name: "UserPromptSubmit", prompt: text },
        ];
      case "tool":
        return toolsOf(event).map((tool) => ({ ...session, hook_event_name: "PreToolUse", ...tool }));
      case "ran":
        return [{ ...session, hook_event_name: "PostToolUse", ...shownToolOf(event) }];
      case "permission":
        return [{ ...session, hook_event_name: "PermissionRequest", ...shownToolOf(event) }];
      case "plan":
        // No dialog comes between the two.
        return [presentsPlan(text), startsOnPlan(text)].map((step) => ({ ...session, ...step }));
      default:
        return [{ ...session, hook_event_name: SIMPLE_EVENTS[name], last_assistant_message: text }];
    }
  },

  write: gistOf,
};
