// What every hook program starts with. Usage: PROGRAM [JOB] [--countersign STATE_FOLDER], with the event on standard input.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { enterStateFolder } from "@/connector/repositories/connection";
import { readInstallation } from "../install/launcher";
import { placeOfLastPlan, placeOfPlan } from "../routing/above";
import { ownPlaceOf, type Place, placeOf } from "../routing/place";
import type { HookInput } from "./protocol";

export function readInvocation() {
  const options = { countersign: { type: "string" }, unanswered: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.countersign) enterStateFolder(values.countersign);
  process.env.PATH ||= readInstallation()?.path ?? "/usr/bin:/bin";
  return {
    job: positionals[0],
    input: JSON.parse(readFileSync(0, "utf8")) as HookInput,
    projectFolder: process.env.CLAUDE_PROJECT_DIR,
    /** Only the hooks in a checkout's own settings name a state folder. */
    isFromPlugin: !values.countersign,
    isUnanswered: values.unanswered,
  };
}

export type Invocation = ReturnType<typeof readInvocation>;

/** A checkout that has not moved to the plugin runs the same hooks from its own settings. */
async function hasOwnHooks({ input, projectFolder }: Invocation) {
  const config = placeOf(projectFolder ?? input.cwd)?.config;
  if (!config || config.setup.usesPlugin) return false;
  return (await import("../install/local-settings")).hasLocalHooks(config);
}

/** The checkout that this event is about. With none, the hook does nothing. */
export async function placeFor(invocation: Invocation): Promise<Place | null> {
  const { input, projectFolder, isFromPlugin } = invocation;
  if (isFromPlugin && (await hasOwnHooks(invocation))) return null;
  const own = ownPlaceOf(input, projectFolder);
  if (own) return own;
  const isNewPlan = input.hook_event_name === "PreToolUse" && input.tool_name === "ExitPlanMode";
  return isNewPlan ? placeOfPlan(input, `${input.tool_input?.plan ?? ""}`) : placeOfLastPlan(input);
}
