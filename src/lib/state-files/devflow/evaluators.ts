import { idsIn, type Loose, listIn, objectIn, objectsIn, textIn, textsIn } from "@/lib/platform/loose";
import { DIMENSIONS, dimensionsOf } from "./design";
import { bareDigest, isSealed, prefixedDigest } from "./digests";
import type { Body, Shape } from "./schema";

/** The first fault whose condition is true, or null. */
const firstFault = (...faults: [present: unknown, fault: string][]) => faults.find(([present]) => present)?.[1] ?? null;

const sorted = (ids: string[]) => ids.toSorted();

/** Whether the list names something, and only what is in `known`. */
const namesOnly = (list: unknown, known: Set<string>) =>
  listIn(list).length > 0 && textsIn(list).every((id) => known.has(id));

export function intakeFault({ intake, design }: Body): string | null {
  const records = [design.glossaryDeltas, design.domainRules, design.decisions].flatMap(objectsIn);
  const settled = dimensionsOf(design).filter(({ status }) => status === "resolved" || status === "not_applicable");
  return firstFault(
    [!intake?.semanticComplete || !intake.deterministicComplete, "intake is not marked complete"],
    [intake?.activeQuestionId || design.activeQuestion, "a question is open"],
    [intake?.contradictions.length, "intake has a contradiction"],
    [intake?.blockedReason, "intake is blocked"],
    [design.semanticComplete !== true, "the design is not marked complete"],
    [settled.length < DIMENSIONS.length, "a dimension of the product baseline is not settled"],
    [records.some(({ status }) => status === "proposed" || status === "invalidated"), "a design record is not settled"],
  );
}

export function discoveryFault({ shape }: Body): string | null {
  if (!shape?.discoveryTargets.length) return "there is no discovery target";
  const evidence = new Set(idsIn(shape.evidence));
  const sources = new Set(idsIn(shape.sourceFingerprints));
  return firstFault(
    [shape.discoveryTargets.some(({ status }) => status !== "resolved"), "a discovery target is not resolved"],
    [shape.discoveryTargets.some((target) => !namesOnly(target.evidenceIds, evidence)), "a target lacks its evidence"],
    [shape.evidence.some((item) => !namesOnly(item.sourceFingerprintIds, sources)), "evidence lacks its source"],
    [shape.activeTechnicalDecisionId, "a technical decision is open"],
    [shape.budget.checkpoint, "the budget is at a checkpoint"],
  );
}

export function profileFault({ shape }: Body): string | null {
  const { status, selectedProfile, selectionEvidenceRef } = objectIn(shape?.preparationProfileChoice);
  return status === "selected" && selectedProfile && selectionEvidenceRef ? null : "no profile has been selected";
}

function coverageFault(contract: Loose, shape: Shape): string | null {
  const criteria = objectsIn(contract.acceptanceCriteria);
  const [tasks, validations, risks] = [
    objectsIn(contract.tasks),
    objectsIn(contract.validations),
    objectsIn(contract.risks),
  ];
  const criterionIds = new Set(idsIn(criteria));
  const covers = (items: Loose[]) =>
    items.every((item) => namesOnly(item.criterionIds, criterionIds)) &&
    new Set(items.flatMap((item) => textsIn(item.criterionIds))).size === criterionIds.size;
  const nodes = new Map(objectsIn(shape.dependencyGraph.nodes).map(({ id, kind }) => [id, kind]));
  const kinds = Object.entries({ criterion: criteria, task: tasks, validation: validations, risk: risks });
  return firstFault(
    [
      [listIn(contract.scope), criteria, tasks, validations].some(({ length }) => !length),
      "the contract lacks scope, criteria, tasks or validations",
    ],
    [kinds.some(([, items]) => new Set(idsIn(items)).size < items.length), "the contract repeats an id"],
    [
      !covers(tasks) || !covers(validations),
      "each criterion needs a task and a validation, and each of those a criterion",
    ],
    [risks.some(({ control }) => !textIn(control)), "a risk has no control"],
    [
      kinds.some(([kind, items]) => items.some((item) => nodes.get(item.dependencyNodeId) !== kind)),
      "a contract item is not in the dependency graph",
    ],
  );
}

export function contractFault({ shape }: Body): string | null {
  const contract = shape?.contract;
  if (!contract) return "there is no contract; submit a plan instead";
  const discovery = shape.evaluatorReceipts.findLast(({ evaluator }) => evaluator === "discovery");
  const matchesShape =
    contract.profile === shape.preparationProfileChoice?.selectedProfile &&
    contract.risk === shape.risk &&
    contract.productBaselineRef === shape.productBaselineRef &&
    contract.discoveryReceiptDigest === discovery?.receiptDigest;
  const artifactId = textIn(contract.artifactId);
  return (
    coverageFault(contract, shape) ??
    firstFault(
      [!artifactId || artifactId.length > 4096, "the contract has no usable artifact id"],
      [!matchesShape, "the contract's profile, risk, baseline or discovery receipt differs from the shape's"],
      [contract.profile === "plan" && !listIn(contract.nonGoals).length, "a plan profile needs non-goals"],
      [contract.profile === "quick" && contract.guide, "a quick profile takes no guide"],
      [
        !isSealed(objectIn(contract.assuranceContract), "digest", prefixedDigest),
        "the assurance contract does not match its digest",
      ],
      [!isSealed(contract, "digest", bareDigest), "the contract does not match its digest"],
      [shape.budget.checkpoint, "the budget is at a checkpoint"],
    )
  );
}

/** What an evaluator looked at. */
interface Subject {
  input: object;
  evidenceRefs: string[];
  subjectIds: string[];
}

export const EVALUATORS = {
  intake_complete: {
    name: "intake",
    subjectOf: ({ intake, design }: Body): Subject => ({
      input: { intake, design },
      evidenceRefs: intake?.provenance.sourceRefs ?? [],
      subjectIds: DIMENSIONS,
    }),
  },
  discovery_sufficient: {
    name: "discovery",
    subjectOf({ shape }: Body): Subject {
      const { productBaselineRef, risk, discoveryTargets, evidence, sourceFingerprints, dependencyGraph } =
        objectIn(shape);
      return {
        input: { productBaselineRef, risk, discoveryTargets, evidence, sourceFingerprints, dependencyGraph },
        evidenceRefs: sorted(idsIn(evidence)),
        subjectIds: sorted(idsIn(discoveryTargets)),
      };
    },
  },
  contract_complete: {
    name: "planning",
    subjectOf({ shape }: Body): Subject {
      const { contract, dependencyGraph, preparationProfileChoice: profileChoice, evidence } = objectIn(shape);
      const { acceptanceCriteria, tasks, validations } = objectIn(contract);
      return {
        input: { contract, dependencyGraph, profileChoice },
        evidenceRefs: sorted(idsIn(evidence)),
        subjectIds: sorted([acceptanceCriteria, tasks, validations].flatMap(idsIn)),
      };
    },
  },
};

type EvaluatorGuard = keyof typeof EVALUATORS;
export const isEvaluatorGuard = (guard: string): guard is EvaluatorGuard => Object.hasOwn(EVALUATORS, guard);

/** An evaluator's receipt, still to be sealed. */
export const receiptOf = (guard: EvaluatorGuard, { input, evidenceRefs, subjectIds }: Subject) => ({
  schemaVersion: 1,
  evaluator: EVALUATORS[guard].name,
  outcome: guard,
  inputDigest: bareDigest(input),
  evidenceRefs,
  subjectIds,
  completedIds: subjectIds,
});
