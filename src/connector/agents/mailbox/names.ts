// The files of a session's mailbox, which the connector, the hooks and the mod share.

/** Holds a `Letter`. The names sort in the order of sending. */
export const LETTER = ".json";
/** Beside a letter once it has been taken. It holds a `Progress`, and then its time in milliseconds. */
export const PROGRESS = ".progress";
/** Written by the mod, which then delivers all of the session's letters. */
export const MOD_IS_LISTENING = "listening";
/** Written by the mod when a turn ends with no hook, as after Esc or a stop. */
export const INTERRUPTED = "interrupted";
/** Holds a `TurnEnd` until a hook has reported it. Claude Code kills its background hooks when it exits. */
export const TURN_END = "turn-end";
/** Touched at each step by a client that has no transcript to show that it works. */
export const ACTIVE = "active";
/** An empty file for each stop, whose id follows. */
export const STOP = "stop-";

export interface Letter {
  id: string;
  /** The state folder of the checkout whose server sent it. */
  checkout: string;
  sessionId: string;
  text: string;
  asUser: boolean;
}

export interface TurnEnd {
  at: number;
  hook_event_name?: string;
  last_assistant_message?: string;
  error?: string;
}

/**
 * The mod returns a letter to the hooks if Claude Code does not take it, as from Esc until the next typed prompt.
 * A queued one is in the client's own queue, which outlasts its process.
 */
export type Progress = "taken" | "queued" | "returned" | "delivered" | "refused";
