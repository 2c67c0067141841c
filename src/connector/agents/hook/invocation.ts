// What every hook program starts with. The event is on standard input.
// Usage: PROGRAM [JOB] [--countersign STATE_FOLDER | --agent MAKE [--event NAME] --project FOLDER]
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { enterStateFolder } from "@/connector/repositories/connection";
import { isMake } from "@/lib/agents/makes";
import { readInstallation } from "../install/launcher";
import { hasOwnHooks } from "../install/marks";
import { placeOfLastPlan, placeOfPlan } from "../routing/above";
import { ownPlaceOf, type Place, placeOf } from "../routing/place";
import type { HookInput } from "./protocol";

export function readInvocation() {
  const text = { type: "string" } as const;
  const options = {
    countersign: text,
    agent: text,
    event: text,
    project: text,
    unanswered: { type: "boolean" },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.countersign) enterStateFolder(values.countersign);
  process.env.PATH ||= readInstallation()?.path ?? "/usr/bin:/bin";
  const { agent: make } = values;
  if (make !== undefined && !isMake(make)) throw new Error("This agent is not known. Run: countersign connect");
  return {
    job: positionals[0],
    make,
    event: JSON.parse(readFileSync(0, "utf8")) as unknown,
    eventName: values.event,
    projectFolder: make ? values.project : process.env.CLAUDE_PROJECT_DIR,
    plansFolder: process.env.COUNTERSIGN_PLANS,
    /** Only the hooks in a checkout's own settings name a state folder. */
    isFromPlugin: !values.countersign && !make,
    isUnanswered: values.unanswered,
  };
}

type Invocation = ReturnType<typeof readInvocation>;

/** A checkout that has not moved to the plugin runs the same hooks from its own settings. */
function runsOwnHooks({ project_folder, cwd }: HookInput) {
  const setup = placeOf(project_folder ?? cwd)?.config.setup;
  return setup && !setup.usesPlugin && setup.hookedFolders.some(hasOwnHooks);
}

/** The checkout that this event is about. With none, the hook does nothing. */
export function placeFor({ isFromPlugin, projectFolder }: Invocation, input: HookInput): Place | null {
  if (isFromPlugin && runsOwnHooks(input)) return null;
  const own = ownPlaceOf(input, projectFolder);
  if (own) return own;
  const isNewPlan = input.hook_event_name === "PreToolUse" && input.tool_name === "ExitPlanMode";
  return isNewPlan ? placeOfPlan(input, `${input.tool_input?.plan ?? ""}`) : placeOfLastPlan(input);
}
