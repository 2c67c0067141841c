import { basename, join, resolve } from "node:path";
import { readIfPresent } from "@/connector/platform/files";
import { isNotePath } from "@/lib/agents/write-gate/plan-paths";
import { isWithin } from "@/lib/platform/os";
import { gistOf } from "../../hook/protocol";
import type { HookAdapter } from "../adapter";
import { command, edit, otherTool, presentsPlan, startsOnPlan, textOf } from "../events";

interface Event {
  hook_event_name: string;
  session_id: string;
  cwd: string;
  transcript_path?: string;
  source?: string;
  prompt?: string;
  prompt_response?: string;
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  tool_response?: { returnDisplay?: unknown };
}

export const PLAN_TOOL = "exit_plan_mode";

const HARMLESS = `read_file read_many_files glob grep_search list_directory google_web_search web_fetch write_todos
  get_internal_docs activate_skill ask_user enter_plan_mode update_topic complete_task invoke_agent read_mcp_resource
  list_mcp_resources list_background_processes read_background_output tracker_create_task tracker_update_task
  tracker_get_task tracker_list_tasks tracker_add_dependency tracker_visualize`.split(/\s+/);

function toolOf({ tool_name = "", tool_input: input = {}, cwd }: Event) {
  if (tool_name === "run_shell_command")
    return { ...command(input.command), cwd: resolve(cwd, textOf(input.dir_path) ?? "") };
  // Its model is told the plans' folder as a path that goes up, which Gemini CLI resolves in this way too.
  if (tool_name === "write_file" || tool_name === "replace") return edit(resolve(cwd, textOf(input.file_path) ?? ""));
  return otherTool(tool_name, input, HARMLESS, "mcp_countersign_");
}

/** The call names only the plan's file. */
function planOf({ tool_input, cwd }: Event, plansFolder?: string) {
  const name = textOf(tool_input?.plan_filename)?.trim();
  if (!name || !plansFolder) return null;
  const path = [resolve(cwd, name), resolve(plansFolder, name)].find((each) => isWithin(plansFolder, each));
  return path ? readIfPresent(path) : null;
}

/** In plan mode a bare name means a file in the plans' folder. No event tells the mode, so only the full path passes. */
function adviceOnPlanPath({ tool_input }: Event, plansFolder?: string) {
  const name = textOf(tool_input?.file_path) ?? "";
  const mayBePlan = plansFolder && name === basename(name) && isNotePath(name);
  return mayBePlan ? `\nIf this file is your plan, write it by its full path: ${join(plansFolder, name)}` : "";
}

export const geminiHooks: HookAdapter<Event> = {
  planTool: PLAN_TOOL,

  read(event, { plansFolder }) {
    const { session_id, cwd, transcript_path, source, prompt } = event;
    const session = { session_id, cwd, transcript_path, plans_folder: plansFolder };
    const isPlan = event.tool_name === PLAN_TOOL;
    switch (event.hook_event_name) {
      case "SessionStart":
      case "SessionEnd":
        return [{ ...session, hook_event_name: event.hook_event_name, source }];
      case "BeforeAgent":
        return [{ ...session, hook_event_name: "UserPromptSubmit", prompt }];
      case "AfterAgent":
        return [{ ...session, hook_event_name: "Stop", last_assistant_message: event.prompt_response }];
      case "BeforeTool":
        if (isPlan) return [{ ...session, ...presentsPlan(planOf(event, plansFolder)) }];
        return [{ ...session, hook_event_name: "PreToolUse", ...toolOf(event) }];
      case "AfterTool": {
        // It also fires when the user turns the plan down in the dialog.
        const isAccepted = isPlan && `${event.tool_response?.returnDisplay}`.startsWith("Plan approved");
        return isAccepted ? [{ ...session, ...startsOnPlan(planOf(event, plansFolder)) }] : [];
      }
      default:
        return [];
    }
  },

  write(reply, event, { plansFolder }) {
    const { hook_event_name: hookEventName } = event;
    const { refusal, endsTurn, context, notice: systemMessage } = gistOf(reply);
    if (refusal && endsTurn) return { decision: "deny", reason: refusal, continue: false, stopReason: refusal };
    if (refusal) return { decision: "deny", reason: refusal + adviceOnPlanPath(event, plansFolder) };
    return { systemMessage, ...(context && { hookSpecificOutput: { hookEventName, additionalContext: context } }) };
  },
};
