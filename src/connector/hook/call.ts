import type { ApprovalMode } from "@/lib/project/roles";
import type { Outcome } from "@/server/api/router-type";
import { findCheckout } from "../checkout";
import { createClient } from "../client";
import type { Site } from "../setup";
import type { HookInput, Reply } from "./protocol";

/** One event from Claude Code, which came at the time `at`. */
export function callOf(site: Site, input: HookInput, at: number) {
  const source = { sessionId: input.session_id, target: findCheckout(input.cwd)?.target };
  return { site, input, at, source, client: createClient(site.connection) };
}

export type Call = ReturnType<typeof callOf>;

export interface Answer extends Reply {
  /** The decision that this reply carries. It counts as delivered only once Claude Code has been given the reply. */
  delivers?: { outcome: Outcome; mode?: ApprovalMode | null };
  /** For a hook with `asyncRewake`: the message with which to wake the session. */
  wake?: string;
}
