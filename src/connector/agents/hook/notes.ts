// Words that one hook leaves for a later one of the same session.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readStored, writeStored } from "@/connector/platform/files";
import type { Receipt } from "@/connector/reviews/wait";
import type { Call } from "./call";

interface Notes {
  /** Reviewers' notes, for which an allowed prompt has no field. They follow once the tool has run. */
  feedback: { feedback: string; receipt: Receipt }[];
  /** Why a dialog's answer ended the turn, which Claude Code drops. */
  nextPrompt: string;
  /** That the server never got the session's plan, which the write gate could not know otherwise. */
  unsentPlan: string;
}

type Session = Pick<Call, "site" | "input">;

function fileOf({ site, input }: Session, kind: keyof Notes) {
  const name = [kind, input.session_id, ...(kind === "feedback" ? [input.agent_id, input.tool_name] : [])];
  return join(site.folder, "notes", name.join("-").replace(/[^\w-]/g, "_"));
}

export const keepNote = <Kind extends keyof Notes>(session: Session, kind: Kind, note: Notes[Kind]) =>
  writeStored(fileOf(session, kind), note);
export const readNote = <Kind extends keyof Notes>(session: Session, kind: Kind) =>
  readStored<Notes[Kind]>(fileOf(session, kind));

export function takeNote<Kind extends keyof Notes>(session: Session, kind: Kind): Notes[Kind] | null {
  const note = readNote(session, kind);
  if (note !== null) rmSync(fileOf(session, kind), { force: true });
  return note;
}
