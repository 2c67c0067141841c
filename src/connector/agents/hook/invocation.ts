// What every hook program starts with. Usage: PROGRAM [JOB] [--countersign STATE_FOLDER], with the event on standard input.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { enterStateFolder } from "@/connector/repositories/connection";
import { readInstallation } from "../install/launcher";
import { hasOwnHooks } from "../install/marks";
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

type Invocation = ReturnType<typeof readInvocation>;

/** A checkout that has not moved to the plugin runs the same hooks from its own settings. */
function runsOwnHooks({ input, projectFolder }: Invocation) {
  const setup = placeOf(projectFolder ?? input.cwd)?.config.setup;
  return setup && !setup.usesPlugin && setup.hookedFolders.some(hasOwnHooks);
}

/** The checkout that this event is about. With none, the hook does nothing. */
export function placeFor(invocation: Invocation): Place | null {
  const { input, projectFolder, isFromPlugin } = invocation;
  if (isFromPlugin && runsOwnHooks(invocation)) return null;
  const own = ownPlaceOf(input, projectFolder);
  if (own) return own;
  const isNewPlan = input.hook_event_name === "PreToolUse" && input.tool_name === "ExitPlanMode";
  return isNewPlan ? placeOfPlan(input, `${input.tool_input?.plan ?? ""}`) : placeOfLastPlan(input);
}
