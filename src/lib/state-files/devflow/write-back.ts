// What the team decides outside Dev Flow, as Dev Flow itself would have written it.
import { Refusal } from "@/lib/platform/refusal";
import type { STOPPED_STATUSES, WorkingStatus } from "@/lib/platform/workflow/lifecycle";
import { hasSucceeded } from "./check";
import { fingerprintOf } from "./digests";
import { appended, transitionOf } from "./history";
import type { State, TaskGateDecision } from "./schema";
import { preflight, TASK_GATE_TARGETS } from "./task-gate";

/** A move to blocked, cancelled or failed. Any other move needs evidence that only the agent can give. */
export interface Stop {
  to: (typeof STOPPED_STATUSES)[number];
  stateRevision: number;
  decidedAt: string;
  resume?: { resumeTo: WorkingStatus; resumeReason: string };
}

export type Decided = TaskGateDecision | Stop;

/**
 * Whether the state is the one that was decided on. A working agent changes the state constantly, so a stop checks only
 * the revision.
 */
export function isBoundTo(record: Decided, state: State) {
  if (record.stateRevision !== state.revision) return false;
  if ("to" in record) return !hasSucceeded(state);
  return (
    record.taskId === state.taskId &&
    record.contractDigest === state.contractDigest &&
    record.stateFingerprint === fingerprintOf(state)
  );
}

export const holdsDecision = ({ history }: State, record: Decided) =>
  history.some(
    (entry) =>
      entry.type === "state.transition" &&
      ("to" in record
        ? entry.to === record.to && entry.at === record.decidedAt
        : entry.gateDecision?.receiptDigest === record.receiptDigest),
  );

/** Whether the decision's move may have been compacted into the history's summary, which keeps no receipts. */
export const mayHaveCompacted = ({ historySummary }: State, { stateRevision }: Decided) =>
  Number(historySummary?.lastTransition?.revision) > stateRevision;

function withStop(state: State, { to, decidedAt: at, resume }: Stop): State {
  const { resumeTo, resumeReason, ...rest } = state;
  const history = appended(state, [transitionOf(state, { to, at, notApplicable: [] })]);
  return { ...rest, status: to, revision: state.revision + 1, ...resume, ...history };
}

function withTaskGateDecision(state: State, gateDecision: TaskGateDecision): State {
  const { decision, decidedAt: at } = gateDecision;
  const to = TASK_GATE_TARGETS[decision];
  return {
    ...state,
    status: to,
    revision: state.revision + 1,
    ...(decision === "approved" && { planApproval: { ...gateDecision, decision } }),
    ...(to === "planning" && { planApproval: undefined, assurance: undefined }),
    ...appended(state, [transitionOf(state, { to, at, notApplicable: [], gateDecision })]),
  };
}

export function withDecision(state: State, record: Decided): State {
  if (!isBoundTo(record, state) || (!("to" in record) && preflight(state))) {
    throw new Refusal("conflict", "The task has moved since it was decided on.");
  }
  return "to" in record ? withStop(state, record) : withTaskGateDecision(state, record);
}
