import type { ContentReader } from "@/lib/platform/events/decider";
import type { Loose } from "@/lib/platform/loose";
import { BLANK_DESIGN, blankShape, withObjective } from "@/lib/state-files/devflow/design";
import { prefixedDigest, sealed } from "@/lib/state-files/devflow/digests";
import type { Body, Intake, Shape } from "@/lib/state-files/devflow/schema";
import { contractOf } from "./plan-contract";
import type { RunResult, Task } from "./task";

/** The content that `bodyOf` reads. */
export const bodyRefsOf = (task: Task) => [
  task.titleRef,
  task.reasonRef,
  task.importedRef,
  task.designRef,
  task.intakeRef,
  task.shapeRef,
  task.assuranceRef,
  task.receiptRef,
  task.runRef,
];

const OWN_SNAPSHOTS = {
  issues: [],
  configSnapshot: { schemaVersion: 1 },
  policySnapshot: { schemaVersion: 1, requirements: {}, prohibitions: {}, bounds: {}, locks: [] },
};

export const evidenceIdOf = (index: number) => `evidence:command-${index + 1}`;

function assuranceOf({ evidence, commit, doneAt, contractDigest }: Task, taskId: string, results: RunResult[]): Loose {
  // Evidence for an earlier commit does not count for this one.
  const current = evidence?.commit === commit ? results : [];
  const observedFingerprint = prefixedDigest({ commit });
  const evidenceIndex = current.map(({ command, exitCode }, index) => {
    const record = {
      schemaVersion: 1,
      evidenceId: evidenceIdOf(index),
      operationId: `check:${index + 1}`,
      subjectIds: [`mandatory:${index + 1}`],
      verifierKind: "command",
      result: exitCode === 0 ? "passed" : "failed",
      verifierDigest: prefixedDigest({ command }),
      observedFingerprint,
      detailRef: `git:${commit}#exit=${exitCode ?? "killed"}`,
      recordedAt: evidence?.at,
    };
    return sealed(record, "digest", prefixedDigest);
  });
  const assurance = { schemaVersion: 1, evidenceIndex, issues: [] };
  if (!doneAt) return assurance;
  const completionIndex = evidenceIndex.map(({ evidenceId }) => evidenceId);
  const receipt = {
    schemaVersion: 1,
    taskId,
    contractDigest,
    verifiedSnapshotFingerprint: observedFingerprint,
    evidenceIndexDigest: prefixedDigest(completionIndex),
    completedAt: doneAt,
  };
  return { ...assurance, completionIndex, receipt: sealed(receipt, "receiptDigest", prefixedDigest) };
}

function shapeOf({ hasShape, shapeRef, risk, plan }: Task, read: ContentReader): Shape | null {
  if (!hasShape) return null;
  return { ...(read<Shape>(shapeRef) ?? blankShape(risk)), risk, ...(plan && { contract: contractOf(plan) }) };
}

/** The task as a Dev Flow state, apart from its history. */
export function bodyOf(task: Task, read: ContentReader): Body {
  const { status, revision, risk, resumeTo, contractDigest } = task;
  const rest = read<Body>(task.importedRef);
  const taskId = rest?.taskId ?? task.id;
  const intake = read<Intake>(task.intakeRef);
  const results = read<RunResult[]>(task.runRef);
  const optional = {
    resumeTo,
    resumeReason: resumeTo && read(task.reasonRef),
    contractDigest,
    planApproval: read(task.receiptRef),
    intake: intake && { ...intake, risk },
    shape: shapeOf(task, read),
    assurance: results ? assuranceOf(task, taskId, results) : read(task.assuranceRef),
  };
  return {
    ...{ schemaVersion: 6, taskId, status, revision, risk },
    ...(rest ?? OWN_SNAPSHOTS),
    design: read<Loose>(task.designRef) ?? withObjective(BLANK_DESIGN, read(task.titleRef)),
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value !== null)),
  };
}
