import type { ContentRef, Decider } from "./decider";

/** What is read in place of an erased text, and of an erased version's content of any kind. */
export const ERASED = "[erased]";

export interface Erasure {
  /** For each erased content, the JSON that stands in for it. That is a constant, never anything of the content. */
  tombstones: Record<ContentRef, string>;
}

export type ErasureEvent = { type: "content.erased" } & Erasure;

/** Each erasure is a stream of one event. */
export const erasureDecider: Decider<Erasure, Erasure, ErasureEvent> = {
  decide: (_none, { tombstones }) => [{ type: "content.erased", tombstones }],
  evolve: (_none, { tombstones }) => ({ tombstones }),
};
