export const RISKS = ["low", "medium", "high", "critical"] as const;
export type Risk = (typeof RISKS)[number];

export const higherRisk = (a: Risk, b: Risk) => (RISKS.indexOf(a) < RISKS.indexOf(b) ? b : a);

/** Every kind of history entry but `state.transition`. */
export const ENTRY_TYPES = [
  "task.created", "task.blocked", "task.resumed", "gate.recorded", "scope.approved", "artifact.recorded", "issue.recorded", "correction.recorded", "context.updated", "intake.checkpoint", "advance.rejected", "intake.reopened", "discovery.target_recorded", "discovery.evidence_recorded", "discovery.completed", "profile.choice_requested", "profile.choice_recorded", "design.question_recorded", "design.answer_recorded", "design.invalidated", "contract.projected", "projection.reconciliation_requested", "evidence.invalidated", "shape.checkpoint", "assurance.evidence_recorded", "assurance.evidence_invalidated", "assurance.issue_resolved", "assurance.human_observation_requested", "assure.completed",
] as const;
export type EntryType = (typeof ENTRY_TYPES)[number];

export const REFERENCE_KINDS = [
  "task", "shape", "artifact", "worktree", "context-capsule", "context", "issue", "correction", "gate", "scope", "evidence", "receipt", "command", "criterion", "decision", "policy", "config", "git", "symbol",
] as const;

export const BASELINE_REF = "state:design.productBaseline";
