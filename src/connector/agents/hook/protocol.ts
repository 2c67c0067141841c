// The events that the connector answers, and its replies. They are Claude Code's, and adapters translate for other agents.
import type { Make } from "@/lib/agents/makes";
import type { PermissionUpdate } from "@/lib/agents/session-grants";
import type { ApprovalMode } from "@/lib/identity/projects/roles";
import { REPLY_TOOL } from "@/lib/reviews/asks/words";

export interface HookInput {
  hook_event_name: string;
  session_id: string;
  cwd: string;
  /** Unset for Claude Code. */
  make?: Make;
  /** The folder that the session started in. */
  project_folder?: string;
  /** Where an agent other than Claude Code keeps its plans. */
  plans_folder?: string;
  permission_mode?: string;
  transcript_path?: string;
  /** Why a session starts: startup, resume, clear or compact. */
  source?: string;
  prompt?: string;
  /** At a turn's end. After a failure it is the error's message, and `error` is its kind. */
  last_assistant_message?: string;
  error?: string;
  /** What is still at work when a turn ends. */
  background_tasks?: { type?: string; status?: string }[];
  /** Set in a subagent. */
  agent_id?: string;
  /** The subagent's name, or the one that the session was started as. */
  agent_type?: string;
  /** For UserPromptExpansion: the slash command that is about to run. */
  command_name?: string;
  command_args?: string;
  command_source?: string;
  tool_name?: string;
  tool_input?: Record<string, unknown>;
  tool_response?: Record<string, unknown>;
  permission_suggestions?: PermissionUpdate[];
}

export interface Reply {
  /** Shown to the person at the terminal. */
  systemMessage?: string;
  decision?: "block";
  reason?: string;
  continue?: false;
  stopReason?: string;
  hookSpecificOutput?: { hookEventName: string } & Record<string, unknown>;
}

export const CLAUDE_REPLY_TOOL = `mcp__countersign__${REPLY_TOOL}`;

export const NO_OPINION: Reply = {};

const endTurn = (stopReason: string): Reply => ({ continue: false, stopReason });

/** Refuses the tool call and gives the model the reason. With `stop`, the model gets no further turn. */
export function deny({ hook_event_name: hookEventName }: HookInput, message: string, { stop = false } = {}): Reply {
  if (hookEventName.startsWith("UserPrompt")) return { decision: "block", reason: message };
  if (hookEventName === "PermissionRequest") {
    const decision = { behavior: "deny", message, ...(stop && { interrupt: true }) };
    return { hookSpecificOutput: { hookEventName, decision } };
  }
  const hookSpecificOutput = { hookEventName, permissionDecision: "deny", permissionDecisionReason: message };
  return { hookSpecificOutput, ...(stop && endTurn(message)) };
}

/** Answers a permission request. Claude Code ignores an allow of a plan or a question that has no `updatedInput`. */
export function allow(
  updatedInput: HookInput["tool_input"],
  mode?: ApprovalMode | null,
  updates?: PermissionUpdate[],
): Reply {
  const updatedPermissions = mode ? [{ type: "setMode", mode, destination: "session" }, ...(updates ?? [])] : updates;
  const decision = { behavior: "allow", updatedInput, updatedPermissions };
  return { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
}

/** Gives the model a message after a tool has run, or with a prompt. */
export const tell = (
  { hook_event_name: hookEventName }: HookInput,
  additionalContext: string,
  { stop = false } = {},
): Reply => ({
  hookSpecificOutput: { hookEventName, additionalContext },
  ...(stop && endTurn(additionalContext)),
});

/** What a reply comes to, whatever its event. */
export interface Gist {
  /** Why the call, the prompt or the plan may not go ahead. */
  refusal?: string;
  endsTurn?: boolean;
  isAllowed?: boolean;
  /** For the model. */
  context?: string;
  /** For the person at the terminal. */
  notice?: string;
}

export function gistOf({ reason, stopReason, systemMessage, hookSpecificOutput, ...reply }: Reply): Gist {
  const { permissionDecisionReason, decision, additionalContext } = Object(hookSpecificOutput);
  return {
    refusal: reason ?? permissionDecisionReason ?? decision?.message ?? stopReason,
    endsTurn: reply.continue === false || decision?.interrupt,
    isAllowed: decision?.behavior === "allow",
    context: additionalContext,
    notice: systemMessage,
  };
}

/** One reply for the steps of one event: the first refusal, or else all that they have to say. */
export function combine(replies: Reply[]): Reply {
  const decisive = replies.length === 1 ? replies[0] : replies.find((reply) => gistOf(reply).refusal);
  if (decisive) return decisive;
  const all = (part: "context" | "notice") => replies.flatMap((reply) => gistOf(reply)[part] ?? []).join("\n\n");
  const hookSpecificOutput = { hookEventName: "", additionalContext: all("context") || undefined };
  return { hookSpecificOutput, systemMessage: all("notice") || undefined };
}
