// The connector's tool calls, for adapters to translate into.
import { filesInPatch } from "@/lib/agents/write-gate/patch";
import type { HookInput } from "../hook/protocol";

export type Tool = Pick<HookInput, "tool_name" | "tool_input">;

export const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

export const command = (line: unknown, description?: unknown): Tool => ({
  tool_name: "Bash",
  tool_input: { command: line, description },
});

export const edit = (path: unknown): Tool => ({ tool_name: "Edit", tool_input: { file_path: path } });

/** A patch that names no file is an edit all the same. */
export function patch(text: unknown): Tool[] {
  const files = filesInPatch(textOf(text) ?? "");
  return files.length > 0 ? files.map(edit) : [edit(undefined)];
}

/**
 * Any other tool. `harmless` lists those that change no file, and `ownPrefix` starts the names of Countersign's own.
 * The write gate holds the rest, also if Claude Code has a harmless tool of that name.
 */
export function otherTool(name: string, input: unknown, harmless: string[], ownPrefix: string): Tool {
  if (harmless.includes(name)) return { tool_name: "Read", tool_input: {} };
  const tool_name = name.startsWith(ownPrefix) ? `mcp__countersign__${name.slice(ownPrefix.length)}` : `other:${name}`;
  return { tool_name, tool_input: Object(input) };
}

/** The model presents a plan for review. */
export const presentsPlan = (plan: string | null) => ({
  hook_event_name: "PreToolUse",
  tool_name: "ExitPlanMode",
  tool_input: { plan },
});

/** The client is about to have its model carry out a plan. */
export const startsOnPlan = (plan: string | null) => ({
  hook_event_name: "PostToolUse",
  tool_name: "ExitPlanMode",
  tool_response: { plan },
});
