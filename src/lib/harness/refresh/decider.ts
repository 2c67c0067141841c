import { type ContentRef, type Decider, existing } from "@/lib/platform/events/decider";
import type { Stamps } from "./stamps";

/** What a session's client read as it started. */
export interface Loaded {
  /** Claude Code's own id for the session. */
  sessionId: string;
  role: string | null;
  stamps: Stamps;
}

/** Which harness one session runs with. The stream has the session's id. */
interface SessionHarness {
  worktreeId: string;
  loadedRef: ContentRef;
  revision: number;
  /** The last notice that was sent to it, and the last that reached its model. */
  notice: { revision: number; at: string; userId: string } | null;
  receipt: { revision: number; at: string } | null;
}

type RefreshEvent =
  | ({ type: "refresh.loaded" } & Pick<SessionHarness, "worktreeId" | "loadedRef" | "revision">)
  | { type: "refresh.notified" | "refresh.delivered"; revision: number };

/** Each command is the fact that it would record. */
export const refreshDecider: Decider<SessionHarness, RefreshEvent, RefreshEvent> = {
  decide(state, fact) {
    if (fact.type === "refresh.loaded") return state?.loadedRef === fact.loadedRef ? [] : [fact];
    return !state || state.receipt?.revision === fact.revision ? [] : [fact];
  },

  evolve(state, event, { at, actor }) {
    const { revision } = event;
    if (event.type === "refresh.loaded")
      return { worktreeId: event.worktreeId, loadedRef: event.loadedRef, revision, notice: null, receipt: null };
    return event.type === "refresh.notified"
      ? { ...existing(state), notice: { revision, at, userId: actor.userId } }
      : { ...existing(state), receipt: { revision, at } };
  },
};
