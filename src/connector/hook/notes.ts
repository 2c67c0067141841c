// Some replies cannot carry words to the model: an allowed prompt has no field for the reviewer's note, and Claude Code
// drops the reason when a dialog's answer ends the turn. Those words wait here for the session's next hook.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readStored, writeStored } from "../files";
import type { Call } from "./call";

type Moment = "afterTool" | "nextPrompt";

function fileOf({ site, input }: Call, moment: Moment) {
  const name = moment === "afterTool" ? [input.session_id, input.agent_id, input.tool_name].join() : input.session_id;
  return join(site.folder, "notes", name.replace(/[^\w-]/g, "_"));
}

export const keepNote = (call: Call, moment: Moment, note: string) => writeStored(fileOf(call, moment), note);

export function takeNote(call: Call, moment: Moment): string | null {
  const note = readStored<string>(fileOf(call, moment));
  if (note !== null) rmSync(fileOf(call, moment), { force: true });
  return note;
}
