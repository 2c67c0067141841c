import { textIn } from "@/lib/platform/loose";
import type { Status } from "@/lib/platform/workflow/lifecycle";
import type { Decision } from "@/lib/reviews/review";
import { bareDigest, fingerprintOf, sealed } from "./digests";
import { contractFault, discoveryFault, EVALUATORS, receiptOf } from "./evaluators";
import type { Body, TaskGateDecision } from "./schema";

export const TASK_GATE_TARGETS = {
  approved: "executing",
  change_requested: "planning",
  rejected: "cancelled",
} as const satisfies Record<Decision, Status>;

interface TaskGateFault {
  reason: string;
  /** Where Dev Flow would send the task to fix it. */
  route: Status;
  message: string;
}

/** Dev Flow's checks before any task gate decision, in its order. Null if a decision can be taken. */
export function preflight(body: Body): TaskGateFault | null {
  const { shape } = body;
  const fault = (reason: string, route: Status, message: string) => ({ reason, route, message });
  if (body.status !== "awaiting_approval" || !shape?.contract) {
    return fault("gate_state_invalid", "blocked", "the task is not awaiting approval of a contract");
  }
  if (shape.activeTechnicalDecisionId) {
    return fault("technical_decision_open", "awaiting_shape_decision", "a technical decision is open");
  }
  const stale = discoveryFault(body);
  if (stale) return fault("shape_evidence_stale", "discovering", stale);
  const incomplete = contractFault(body);
  if (incomplete) return fault("contract_incomplete", "planning", incomplete);
  if (body.contractDigest !== shape.contract.digest) {
    return fault("contract_digest_mismatch", "planning", "the contract is not the one that was sent for approval");
  }
  const expected = bareDigest(receiptOf("contract_complete", EVALUATORS.contract_complete.subjectOf(body)));
  const stored = shape.evaluatorReceipts.findLast(({ evaluator }) => evaluator === "planning");
  if (stored?.receiptDigest === expected) return null;
  return fault("planning_receipt_stale", "planning", "the planning receipt is out of date");
}

/** The record of a decision on the state as it stands. A request for changes points to its words by `instructionRef`. */
export function taskGateDecisionOf(
  body: Body,
  decision: Decision,
  decidedAt: string,
  instructionRef: string,
): TaskGateDecision {
  const record = {
    schemaVersion: 1 as const,
    decision,
    actor: "user" as const,
    decidedAt,
    taskId: body.taskId,
    artifactId: textIn(body.shape?.contract?.artifactId),
    stateRevision: body.revision,
    stateFingerprint: fingerprintOf(body),
    contractDigest: textIn(body.contractDigest),
    ...(decision === "change_requested" && { instructionRef }),
  };
  return sealed(record, "receiptDigest", bareDigest);
}
