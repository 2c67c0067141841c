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
