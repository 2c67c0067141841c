import { homedir } from "node:os";
import { join } from "node:path";
import { readIfPresent, safeFileName } from "@/connector/platform/files";
import { parseJson } from "@/lib/platform/json";
import { gistOf } from "../../hook/protocol";
import type { HookAdapter } from "../adapter";
import { command, edit, otherTool, patch, presentsPlan, startsOnPlan, type Tool } from "../events";
import { latestEntries } from "../transcript";

interface Event {
  sessionId: string;
  /** Set in a subagent, which has a session id of its own. */
  parentAgentId?: string;
  cwd: string;
  source?: string;
  prompt?: string;
  toolName?: string;
  toolArgs?: unknown;
  toolResult?: { textResultForLlm?: string };
  transcriptPath?: string;
  timestamp?: number;
}

interface Entry {
  type?: string;
  data?: { content?: string; input?: { timestamp?: number } };
}

const CATCH_UP_MS = 3_000;

export const PLAN_TOOL = "exit_plan_mode";

export const copilotFolder = () => process.env.COPILOT_HOME || join(homedir(), ".copilot");

const HARMLESS = `view grep rg glob web_fetch web_search fetch_copilot_cli_documentation skill ask_user sql
  session_store_sql report_intent update_todo task task_complete read_agent list_agents write_agent read_bash stop_bash
  list_bash`.split(/\s+/);

/** Plan mode wraps what its user typed. */
const PLAN_MODE_PREAMBLE = /^\[\[PLAN\]\].*?\nMy request: /s;

function toolsOf({ toolName = "", toolArgs }: Event): Tool[] {
  const args = Object(typeof toolArgs === "string" ? parseJson(toolArgs) : toolArgs);
  if (toolName === "bash") return [command(args.command)];
  if (toolName === "create" || toolName === "edit") return [edit(args.path)];
  if (toolName === "apply_patch") return patch(args.input ?? args.patch ?? toolArgs);
  return [otherTool(toolName, args, HARMLESS, "countersign-")];
}

/** Null if the transcript has not caught up with this event. */
function messageBefore({ transcriptPath, timestamp }: Event) {
  let hasEvent = false;
  for (const { type, data } of latestEntries<Entry>(transcriptPath)) {
    hasEvent ||= data?.input?.timestamp === timestamp;
    if (type === "assistant.message" || type === "user.message")
      return hasEvent ? (type === "assistant.message" && data?.content) || "" : null;
  }
  return null;
}

/** Copilot CLI writes its transcript a moment late. */
function lastMessageOf(event: Event) {
  for (const until = Date.now() + CATCH_UP_MS; Date.now() < until; ) {
    const message = messageBefore(event);
    if (message !== null) return message;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  }
}

export const copilotHooks: HookAdapter<Event> = {
  planTool: PLAN_TOOL,

  read(event, { eventName = "preToolUse", plansFolder: sessionsFolder }) {
    if (event.parentAgentId && eventName !== "preToolUse") return [];
    const session_id = event.parentAgentId ?? event.sessionId;
    const folder = join(sessionsFolder || join(copilotFolder(), "session-state"), safeFileName(session_id));
    const transcript_path = join(folder, "events.jsonl");
    const session = { session_id, cwd: event.cwd, transcript_path, plans_folder: folder };
    const plan = () => readIfPresent(join(folder, "plan.md"));
    const isPlan = event.toolName === PLAN_TOOL;
    switch (eventName) {
      case "sessionStart":
        return [{ ...session, hook_event_name: "SessionStart", source: event.source }];
      case "userPromptSubmitted":
        return [
          { ...session, hook_event_name: "UserPromptSubmit", prompt: event.prompt?.replace(PLAN_MODE_PREAMBLE, "") },
        ];
      case "agentStop":
        return [{ ...session, hook_event_name: "Stop", last_assistant_message: lastMessageOf(event) }];
      case "sessionEnd":
        return [{ ...session, hook_event_name: "SessionEnd" }];
      case "preToolUse":
        if (isPlan) return [{ ...session, ...presentsPlan(plan()) }];
        return toolsOf(event).map((tool) => ({ ...session, hook_event_name: "PreToolUse", ...tool }));
      case "postToolUse": {
        // It also fires when the user turns the plan down in the dialog.
        const isAccepted = isPlan && /^Plan approved/i.test(event.toolResult?.textResultForLlm ?? "");
        return isAccepted ? [{ ...session, ...startsOnPlan(plan()) }] : [];
      }
      default:
        return [];
    }
  },

  write(reply, _, { eventName = "preToolUse" }) {
    const { refusal, context } = gistOf(reply);
    if (!refusal || eventName === "postToolUse") return { additionalContext: refusal ?? context };
    return eventName === "preToolUse"
      ? { permissionDecision: "deny", permissionDecisionReason: refusal }
      : { decision: "block", reason: refusal };
  },
};
