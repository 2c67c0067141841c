import { guardsOf, isTerminal, leavesEvidence, type Status } from "@/lib/platform/workflow/lifecycle";
import { fingerprintOf } from "./digests";
import { evidenceOf } from "./guards";
import type { Body, Entry, History, TaskGateDecision, Transition } from "./schema";

const MAX_HISTORY_ENTRIES = 200;

export type Unnumbered = Omit<Entry, "sequence"> | Omit<Transition, "sequence">;

interface Move {
  to: Status;
  at: string;
  notApplicable: readonly string[];
  gateDecision?: TaskGateDecision;
}

/** What a legal move from `before` writes into the history. */
export function transitionOf(
  before: Body,
  { to, at, notApplicable, gateDecision }: Move,
): Omit<Transition, "sequence"> {
  const { status: from, resumeTo } = before;
  const sourceFingerprint = gateDecision?.stateFingerprint ?? fingerprintOf(before);
  const guardEvidence = (guardsOf(from, to) ?? [])
    .filter(leavesEvidence)
    .map((guard) => evidenceOf(guard, !notApplicable.includes(guard), before, sourceFingerprint));
  return {
    at,
    type: "state.transition",
    from,
    to,
    revision: before.revision + 1,
    sourceFingerprint,
    ...(isTerminal(to) && { terminalSource: from, ...(resumeTo && { terminalResumeTo: resumeTo }) }),
    ...(to === "awaiting_approval" && { contractDigest: String(before.shape?.contract?.digest) }),
    ...(guardEvidence.length > 0 && { guardEvidence }),
    ...(gateDecision && { contractDigest: gateDecision.contractDigest, gateDecision }),
  };
}

/**
 * Appends entries, and keeps the newest 200. Unlike Dev Flow, it merges the summary with the one before, so that its
 * counts are totals and its last transition is never lost.
 */
export function appended({ history, historySummary: earlier }: History, entries: Unnumbered[]): History {
  const next = 1 + Math.max(history.at(-1)?.sequence ?? 0, earlier?.lastSequence ?? 0);
  const all = [...history, ...entries.map((entry, index) => ({ sequence: next + index, ...entry }))];
  const removed = entries.length > 0 ? all.slice(0, -MAX_HISTORY_ENTRIES) : [];
  const [first, last] = [removed[0], removed.at(-1)];
  if (!first || !last) return { history: all, ...(earlier && { historySummary: earlier }) };

  const typeCounts = { ...earlier?.typeCounts };
  for (const { type } of removed) typeCounts[type] = (typeCounts[type] ?? 0) + 1;
  const moved = removed.findLast((entry) => entry.type === "state.transition");
  const lastTransition = moved
    ? { sequence: moved.sequence, revision: moved.revision, to: moved.to }
    : earlier?.lastTransition;
  return {
    history: all.slice(-MAX_HISTORY_ENTRIES),
    historySummary: {
      removedCount: (earlier?.removedCount ?? 0) + removed.length,
      firstSequence: earlier?.firstSequence ?? first.sequence,
      lastSequence: last.sequence,
      firstAt: earlier?.firstAt ?? first.at,
      lastAt: last.at,
      typeCounts,
      ...(lastTransition && { lastTransition }),
    },
  };
}
