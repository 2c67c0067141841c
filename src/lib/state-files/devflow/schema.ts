import { z } from "zod";
import { RISKS } from "@/lib/platform/validation/risk";
import { needsShape, STATUSES, WORKING_STATUSES } from "@/lib/platform/workflow/lifecycle";
import { DECISIONS } from "@/lib/reviews/review";
import { ENTRY_TYPES, REFERENCE_KINDS } from "./vocabulary";

// JSON Schema counts code points, and has integers beyond the safe range.
const textUpTo = (maxLength: number) =>
  z
    .string()
    .min(1)
    .refine((value) => value.length <= maxLength || (value.length <= 2 * maxLength && [...value].length <= maxLength), {
      message: `Use at most ${maxLength} characters.`,
    })
    .meta({ maxLength });
const integerFrom = (least: number) =>
  z.number().min(least).refine(Number.isInteger, "Use a whole number.").meta({ type: "integer" });

const text = textUpTo(4096);
const ref = textUpTo(512).regex(/^[A-Za-z0-9][A-Za-z0-9._:/#@+~=-]*$/);
const count = integerFrom(0);
const ordinal = integerFrom(1);
const anyObject = z.record(z.string(), z.unknown());
const anyArray = z.array(z.unknown());
const records = z.array(anyObject).max(4096);
const strings = z.array(z.string());
const status = z.enum(STATUSES);
const resumeTarget = z.enum(WORKING_STATUSES);
const risk = z.enum(RISKS);

export const referencesSchema = z
  .array(z.strictObject({ kind: z.enum(REFERENCE_KINDS), ref, fingerprint: ref.optional() }))
  .min(1)
  .max(16);

const receiptFields = {
  schemaVersion: z.literal(1),
  actor: z.literal("user"),
  decidedAt: z.string(),
  taskId: text,
  artifactId: text,
  stateRevision: count,
  stateFingerprint: text,
  contractDigest: text,
  receiptDigest: text,
};
const gateDecision = z.strictObject({ ...receiptFields, decision: z.enum(DECISIONS), instructionRef: ref.optional() });

const entry = z.strictObject({ sequence: ordinal, at: z.string(), type: z.enum(ENTRY_TYPES), refs: referencesSchema });

const transition = z.strictObject({
  sequence: ordinal,
  at: z.string(),
  type: z.literal("state.transition"),
  from: status,
  to: status,
  revision: ordinal,
  sourceFingerprint: text,
  terminalSource: status.optional(),
  terminalResumeTo: resumeTarget.optional(),
  contractDigest: text.optional(),
  guardEvidence: z.array(anyObject).min(1).optional(),
  gateDecision: gateDecision.optional(),
});

const historySummary = z.strictObject({
  removedCount: ordinal,
  firstSequence: ordinal,
  lastSequence: ordinal,
  firstAt: z.string(),
  lastAt: z.string(),
  typeCounts: z.record(z.string(), ordinal),
  lastTransition: anyObject.optional(),
});

export const intakeSchema = z.strictObject({
  schemaVersion: z.literal(1),
  risk,
  provenance: z.strictObject({
    sourceRefs: strings.max(32),
    capturedAt: textUpTo(128),
    freshnessRefs: strings.max(32),
  }),
  technicalUnknowns: z
    .array(
      z.strictObject({
        key: z.string(),
        kind: z.enum(["code", "dependency", "architecture", "validation", "operations"]),
        description: z.string(),
        owner: z.literal("shape"),
      }),
    )
    .max(32),
  decisions: anyArray,
  answeredDecisionKeys: strings,
  invalidations: anyArray,
  contradictions: strings,
  semanticComplete: z.boolean(),
  deterministicComplete: z.boolean(),
  checkpointDue: z.boolean(),
  semanticRetryCount: count,
  blockedReason: z.enum(["semantic_output_invalid", "answer_required"]).optional(),
  activeQuestionId: textUpTo(256).optional(),
  metrics: z.strictObject({
    modelCalls: count,
    questionsAsked: count,
    questionsAvoided: count,
    distinctQuestions: count,
    recommendationsAccepted: count,
    recommendationsModified: count,
    lateReopenings: count,
    zeroQuestionPath: z.boolean(),
    inputTokens: count.optional(),
    outputTokens: count.optional(),
    latencyMs: count.optional(),
  }),
});

export const shapeSchema = z.strictObject({
  schemaVersion: z.literal(1),
  risk,
  productBaselineRef: text,
  discoveryTargets: records,
  evidence: records,
  sourceFingerprints: records,
  technicalDecisions: records,
  activeTechnicalDecisionId: text.optional(),
  preparationProfileChoice: anyObject.optional(),
  contract: anyObject.optional(),
  projection: anyObject.optional(),
  dependencyGraph: anyObject,
  invalidations: records,
  budget: anyObject,
  semanticRetryCounts: anyObject,
  evaluatorReceipts: records,
});

/** Accepts exactly what Dev Flow's own JSON Schema does. `checkState` adds the rules that a schema cannot express. */
export const v6Schema = z
  .strictObject({
    schemaVersion: z.literal(6, "This version is not known. Only 6 is, and Dev Flow has no migration to it."),
    taskId: text,
    status,
    revision: count,
    risk,
    resumeTo: resumeTarget.optional(),
    resumeReason: text.optional(),
    contractDigest: text.optional(),
    planApproval: z.strictObject({ ...receiptFields, decision: z.literal("approved") }).optional(),
    design: anyObject,
    intake: intakeSchema.optional(),
    shape: shapeSchema.optional(),
    assurance: anyObject.optional(),
    issues: anyArray,
    configSnapshot: anyObject,
    policySnapshot: anyObject,
    contextCapsule: anyObject.optional(),
    routingSnapshot: anyObject.optional(),
    routingPolicyVersion: text.optional(),
    routingDecisions: z.array(anyObject).optional(),
    benchmarkEnabled: z.boolean().optional(),
    activeArtifact: z.strictObject({ artifactId: text, ownerRef: text, fingerprint: text }).optional(),
    activeWorktree: z.strictObject({ worktreeRef: text, gitFingerprint: text }).optional(),
    history: z.array(z.discriminatedUnion("type", [transition, entry])).min(1),
    historySummary: historySummary.optional(),
  })
  .superRefine((state, context) => {
    const fault = (field: string, message: string) => context.addIssue({ code: "custom", path: [field], message });
    const blocked = state.status === "blocked";
    for (const field of ["resumeTo", "resumeReason"] as const) {
      if (blocked === (state[field] !== undefined)) continue;
      fault(field, blocked ? "A blocked task needs this." : "Only a blocked task has this.");
    }
    if (state.status === "awaiting_approval" && !state.contractDigest) {
      fault("contractDigest", "A task that awaits approval needs this.");
    }
    if (needsShape(state.status) && !state.shape) fault("shape", "A task needs this once intake is over.");
  });

export type State = z.infer<typeof v6Schema>;
export type History = Pick<State, "history" | "historySummary">;
/** A state apart from its history, which no digest covers. */
export type Body = Omit<State, keyof History>;
export type Entry = z.infer<typeof entry>;
export type Transition = z.infer<typeof transition>;
export type TaskGateDecision = z.infer<typeof gateDecision>;
export type Intake = z.infer<typeof intakeSchema>;
export type Shape = z.infer<typeof shapeSchema>;
