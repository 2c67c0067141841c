import type { EvidencedGuard } from "@/lib/platform/workflow/lifecycle";
import { bareDigest, sealed } from "./digests";
import {
  contractFault,
  discoveryFault,
  EVALUATORS,
  intakeFault,
  isEvaluatorGuard,
  profileFault,
  receiptOf,
} from "./evaluators";
import type { Body } from "./schema";

/** Each guard that applies to a task, with what fails it, or null if it passes. One that is absent does not apply. */
export type Verdicts = Partial<Record<EvidencedGuard, string | null>>;

/** A guard applies once the task keeps the Dev Flow state that it judges. Intake state commits a task to them all. */
export function verdictsOf(body: Body): Verdicts {
  const { intake, shape } = body;
  return {
    ...(intake && { intake_complete: intakeFault(body) }),
    ...((intake || shape?.discoveryTargets.length) && { discovery_sufficient: discoveryFault(body) }),
    ...((intake || shape?.preparationProfileChoice) && { profile_selected: profileFault(body) }),
    contract_complete: contractFault(body),
  };
}

/** The record that a guard leaves in a transition. One that did not apply claims nothing: its receipt has no subject. */
export function evidenceOf(guard: EvidencedGuard, applied: boolean, before: Body, stateFingerprint: string) {
  const binding = { stateRevision: before.revision, stateFingerprint };
  const checkRefs = [`${applied ? "check" : "not-applicable"}:${guard}`];
  const record = {
    schemaVersion: 1,
    guard,
    ...binding,
    observedFingerprint: stateFingerprint,
    evidenceRefs: checkRefs,
    provenance: "deterministic-check",
    result: applied ? "passed" : "not_applicable",
  };
  if (!isEvaluatorGuard(guard)) return record;
  const subject = applied ? EVALUATORS[guard].subjectOf(before) : { input: {}, evidenceRefs: [], subjectIds: [] };
  const evidenceRefs = subject.evidenceRefs.length > 0 ? subject.evidenceRefs : checkRefs;
  const receipt = { ...receiptOf(guard, { ...subject, evidenceRefs }), ...binding };
  const evaluatorReceipt = sealed(receipt, "receiptDigest", bareDigest);
  return { ...record, observedFingerprint: evaluatorReceipt.receiptDigest, evidenceRefs, evaluatorReceipt };
}
