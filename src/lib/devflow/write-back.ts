// A gate decision, made outside Dev Flow, as Dev Flow itself would have written it.
import { Refusal } from "../refusal";
import { fingerprintOf } from "./digests";
import { GATE_TARGETS, preflight } from "./gate";
import { appended, transitionOf } from "./history";
import type { GateDecision, State } from "./schema";

/** Whether the state is the very one that was decided on. */
export const isBoundTo = (record: GateDecision, state: State) =>
  record.taskId === state.taskId &&
  record.stateRevision === state.revision &&
  record.contractDigest === state.contractDigest &&
  record.stateFingerprint === fingerprintOf(state);

export const holdsDecision = ({ history }: State, { receiptDigest }: GateDecision) =>
  history.some((entry) => entry.type === "state.transition" && entry.gateDecision?.receiptDigest === receiptDigest);

/** Its move may since have been compacted into the history's summary, which keeps no receipts. */
export const mayHaveCompacted = ({ historySummary }: State, { stateRevision }: GateDecision) =>
  Number(historySummary?.lastTransition?.revision) > stateRevision;

export function withDecision(state: State, gateDecision: GateDecision): State {
  if (!isBoundTo(gateDecision, state) || preflight(state)) {
    throw new Refusal("conflict", "The task has moved since it was reviewed.");
  }
  const { decision, decidedAt: at } = gateDecision;
  const to = GATE_TARGETS[decision];
  return {
    ...state,
    status: to,
    revision: state.revision + 1,
    ...(decision === "approved" && { planApproval: { ...gateDecision, decision } }),
    ...(to === "planning" && { planApproval: undefined, assurance: undefined }),
    ...appended(state, [transitionOf(state, { to, at, notApplicable: [], gateDecision })]),
  };
}
