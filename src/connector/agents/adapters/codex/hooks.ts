// Codex's hooks are much like Claude Code's. Its model presents a plan by ending its turn with one, and the dialog that
// follows starts the work by submitting a prompt.
import { readIfPresent } from "@/connector/platform/files";
import { START_WORK } from "@/lib/agents/messages/words";
import { gistOf, type HookInput } from "../../hook/protocol";
import type { HookAdapter } from "../adapter";
import { command, otherTool, patch, presentsPlan, startsOnPlan, type Tool } from "../events";
import { latestEntries } from "../transcript";

type Event = Omit<HookInput, "last_assistant_message"> & { last_assistant_message?: string | null };

interface Entry {
  type?: string;
  payload?: { type?: string; role?: string; item?: { type?: string; text?: string } };
}

const HARMLESS = `view_image update_plan request_user_input tool_search web_search list_mcp_resources
  list_mcp_resource_templates read_mcp_resource list_agent_models list_agents spawn_agent send_input send_message wait
  wait_agent resume_agent close_agent create_goal get_goal update_goal get_context_remaining
  request_user_input_async send_message_to_user_async sleep followup_task interrupt_agent`.split(/\s+/);

const NAMESPACE = /^(?:collaboration|clock)[._]*/;

/** The launcher knows these prompts too, and refuses them if the hook fails. */
const IMPLEMENT = ["Implement the plan.", START_WORK];
/** With "clear context", a new session is given the plan as a file. */
const IMPLEMENT_AFRESH = /^Read the approved plan at (.+\/attachments\/[\w-]+\/approved-plan\.md) and implement it\.$/;

/** Feedback continues the turn as a user's message, so a plan from before the latest such message is an old one. */
function latestPlan({ transcript_path }: Event, { isNew }: { isNew: boolean }) {
  for (const { type, payload } of latestEntries<Entry>(transcript_path)) {
    if (payload?.type === "item_completed" && payload.item?.type === "Plan") return payload.item.text;
    if (isNew && type === "response_item" && payload?.role === "user") return;
  }
}

function startIn(event: Event) {
  const { prompt = "" } = event;
  const [, file] = IMPLEMENT_AFRESH.exec(prompt) ?? [];
  const plan = file ? readIfPresent(file) : IMPLEMENT.includes(prompt) && latestPlan(event, { isNew: false });
  return plan && { ...startsOnPlan(plan), source: file && "clear" };
}

function toolsOf({ tool_name = "", tool_input }: Event): Tool[] {
  if (tool_name === "Bash") return [command(tool_input?.command)];
  if (tool_name === "apply_patch") return patch(tool_input?.command);
  return [otherTool(tool_name.replace(NAMESPACE, ""), tool_input, HARMLESS, "mcp__countersign__")];
}

export const codexHooks: HookAdapter<Event> = {
  planTool: "a <proposed_plan> block",

  read(event) {
    // Sessions share a process, so it is not known which one a cleared session follows.
    const source = event.source === "clear" ? "startup" : event.source;
    const input = { ...event, source, last_assistant_message: event.last_assistant_message ?? undefined };
    switch (event.hook_event_name) {
      case "PreToolUse":
        return toolsOf(event).map((tool) => ({ ...input, ...tool }));
      case "Stop": {
        const plan = latestPlan(event, { isNew: true });
        return plan ? [{ ...input, ...presentsPlan(plan) }, input] : [input];
      }
      case "UserPromptSubmit": {
        // A subagent's prompt is not its user's.
        if (event.agent_id) return [];
        const start = startIn(event);
        return start ? [{ ...input, ...start }, input] : [input];
      }
      default:
        return [input];
    }
  },

  // Codex takes a field that it does not support for that event as a failure of the hook.
  write(reply, { hook_event_name: hookEventName }) {
    const { refusal, endsTurn, isAllowed, context, notice: systemMessage } = gistOf(reply);
    const specific = (fields: object) => ({ hookSpecificOutput: { hookEventName, ...fields } });
    switch (hookEventName) {
      case "PreToolUse":
        return refusal ? specific({ permissionDecision: "deny", permissionDecisionReason: refusal }) : {};
      case "PermissionRequest":
        if (refusal) return specific({ decision: { behavior: "deny", message: refusal } });
        return isAllowed ? specific({ decision: { behavior: "allow" } }) : {};
      case "PostToolUse":
        return context ? specific({ additionalContext: context }) : {};
      case "Stop":
        if (endsTurn) return { continue: false, stopReason: refusal };
        return refusal ? { decision: "block", reason: refusal } : { systemMessage };
      case "UserPromptSubmit":
        if (refusal) return { decision: "block", reason: refusal };
        return { systemMessage, ...(context && specific({ additionalContext: context })) };
      default:
        return { systemMessage };
    }
  },
};
