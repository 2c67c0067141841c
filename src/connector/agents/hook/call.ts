import { createClient } from "@/connector/repositories/client";
import { acknowledge, type Receipt } from "@/connector/reviews/wait";
import type { Place } from "../routing/place";
import type { HookInput, Reply } from "./protocol";

/** The context for one hook event. `at` is the time when Claude Code sent it. */
export function callOf({ config, checkout }: Place, input: HookInput, at: number) {
  const source = { sessionId: input.session_id, target: checkout.target };
  return { config, checkout, input, at, source, client: createClient(config.connection) };
}

export type Call = ReturnType<typeof callOf>;

export interface Answer extends Reply {
  /** The decisions and comments that this reply carries. They count as delivered only once Claude Code has it. */
  delivers?: (Receipt | undefined)[];
  /** For a hook with `asyncRewake`: the message with which to wake the session. */
  wake?: string;
}

export const acknowledgeAll = ({ client }: Call, receipts: Answer["delivers"] = []) =>
  Promise.all(receipts.map((receipt) => acknowledge(client, receipt)));
