import type { EngineerState, Entry } from "./report";

export const CONTROLS = ["start", "resume", "restart", "stop", "interrupt"] as const;
export type Control = (typeof CONTROLS)[number];

export const ROLE_FILE = ".claude/agents/harness-engineer.md";
export const MAX_CHAT_ENTRIES = 300;

export const STOPPED: EngineerState = { status: "stopped", fault: null, isShared: false, progress: null, loaded: null };

export const NOT_SHARED =
  "The Harness Engineer does not run on an API key, so only the member whose machine it runs on can write to it.";

/** What a person did. Only the server writes these. */
export type PersonEntry = { id: string; userId: string } & (
  | { kind: "message"; text: string; reviewId?: string }
  | { kind: "control"; control: Control }
);

export type EntryView = (PersonEntry | Entry) & { sequence: number; html?: string };

export interface Chat {
  revision: number;
  state: EngineerState;
  /** Oldest first. */
  entries: EntryView[];
}

/** What changed since revision `from`. With a null `change`, the chat must be refetched. */
export interface EngineerUpdate {
  projectId: string;
  from: number;
  change: Chat | null;
}

export function withChange<Known extends Chat>(known: Known, { entries, ...rest }: Chat): Known {
  const byId = new Map([...known.entries, ...entries].map((entry) => [entry.id, entry]));
  const inOrder = [...byId.values()].sort((a, b) => a.sequence - b.sequence);
  return { ...known, ...rest, entries: inOrder.slice(-MAX_CHAT_ENTRIES) };
}
