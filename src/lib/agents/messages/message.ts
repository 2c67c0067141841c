import { LIMITS } from "@/lib/platform/limits";

/**
 * What an entry of a conversation is: typed in the terminal, sent by the owner from a browser, sent by Countersign in
 * its own name, the agent's last words of a turn, or the error that ended a turn.
 */
export type MessageRole = "prompt" | "reply" | "notice" | "answer" | "error";

/** A message for an agent is sent, and then either delivered or refused by the agent's client. */
export type Delivery = "sent" | "delivered" | "refused";

export interface MessageText {
  text: string;
  isCut?: boolean;
}

/** What a machine is given to deliver. */
export interface OutgoingMessage {
  id: string;
  /** The agent's own id for its session. */
  sessionId: string;
  sequence: number;
  text: string;
  /** Only for what its signed-in owner wrote. */
  asUser: boolean;
}

/** Cuts a text to the limit, between characters. */
export function cutToLimit(text: string, limit: number = LIMITS.message): MessageText {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(limit));
  return read < text.length ? { text: text.slice(0, read), isCut: true } : { text };
}
