// Messages that one hook leaves for a later hook of the same session.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readStored, removeOlderThan, safeFileName, writeStored } from "@/connector/platform/files";
import type { Receipt } from "@/connector/reviews/wait";
import type { Call } from "./call";

interface Notes {
  /**
   * Reviewers' notes on an allowed prompt. The allow reply has no field for them, so they are sent after the tool runs.
   */
  feedback: { feedback: string; receipt: Receipt }[];
  /** Why the turn was stopped. Claude Code drops this from a dialog's answer, so it goes with the next prompt. */
  nextPrompt: string;
  /** The session's latest plan, if that is approved: as the model presented it, and as it was approved. */
  approval: { presented: string; content: string; isTold?: boolean };
  /** Tells the write gate that the session's plan was not sent to this project, and why. */
  unsentPlan: string;
  /** The reviewers' questions that the model has been given. */
  questionIds: string[];
  /** Who asked, for the person at the terminal. */
  questionNotice: string;
  /** The stop that the model has been told of, whether it has had a prompt since, and where it was held. */
  toldStop: { stopId: string; isPrompted: boolean; worktree?: string };
  /** The stops that its owner has lifted on this machine. */
  liftedStops: string[];
  /** The sessions that `/clear` ended in its process, the latest first. */
  formerIds: string[];
  /** When a prompt was last typed in the terminal. */
  typedAt: number;
  /** The worktree as the session found it. */
  start: { worktree: string; commit: string; at: number; deleted: string[] };
}

type Session = Pick<Call, "config"> & { input: Pick<Call["input"], "session_id" | "agent_id" | "tool_name"> };

function fileOf({ config, input }: Session, kind: keyof Notes) {
  const name = [kind, input.session_id, ...(kind === "feedback" ? [input.agent_id, input.tool_name] : [])];
  return join(config.folder, "notes", safeFileName(name.join("-")));
}

export const saveNote = <Kind extends keyof Notes>(session: Session, kind: Kind, note: Notes[Kind]) =>
  writeStored(fileOf(session, kind), note);
export const readNote = <Kind extends keyof Notes>(session: Session, kind: Kind) =>
  readStored<Notes[Kind]>(fileOf(session, kind));

export function takeNote<Kind extends keyof Notes>(session: Session, kind: Kind): Notes[Kind] | null {
  const note = readNote(session, kind);
  if (note !== null) rmSync(fileOf(session, kind), { force: true });
  return note;
}

const KEPT_MS = 30 * 24 * 3_600_000;

/** Notes outlast their process, as a session may be resumed. Claude Code keeps a session for this long too. */
export const forgetOldNotes = ({ folder }: Call["config"]) => removeOlderThan(join(folder, "notes"), KEPT_MS);
