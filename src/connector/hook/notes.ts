// Words that one hook leaves for a later one of the same session.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readStored, writeStored } from "../files";
import type { Call } from "./call";

type Kind =
  /** A reviewer's note, for which an allowed prompt has no field. */
  | "afterTool"
  /** Why a dialog's answer ended the turn, which Claude Code drops. */
  | "nextPrompt"
  /** That the server never got the session's plan, which the write gate could not know otherwise. */
  | "unsentPlan";

type Session = Pick<Call, "site" | "input">;

function fileOf({ site, input }: Session, kind: Kind) {
  const name = [kind, input.session_id, ...(kind === "afterTool" ? [input.agent_id, input.tool_name] : [])];
  return join(site.folder, "notes", name.join("-").replace(/[^\w-]/g, "_"));
}

export const keepNote = (session: Session, kind: Kind, note: string) => writeStored(fileOf(session, kind), note);
export const readNote = (session: Session, kind: Kind) => readStored<string>(fileOf(session, kind));

export function takeNote(session: Session, kind: Kind): string | null {
  const note = readNote(session, kind);
  if (note !== null) rmSync(fileOf(session, kind), { force: true });
  return note;
}
