import { type Loose, objectIn, objectsIn, textIn } from "@/lib/platform/loose";
import type { Risk } from "@/lib/platform/validation/risk";
import { prefixedDigest, sealed } from "./digests";
import type { Shape } from "./schema";
import { BASELINE_REF } from "./vocabulary";

export const DIMENSIONS = ["objective", "users_value", "scope", "success", "risks_constraints"];

export const dimensionsOf = (design: Loose) => objectsIn(objectIn(design.productBaseline).dimensions);

/** The task's title, or "" while it has none. */
export const objectiveOf = (design: Loose) =>
  textIn(dimensionsOf(design).find(({ key }) => key === "objective")?.value);

export const sealedDesign = (design: Loose): Loose => sealed(design, "digest", prefixedDigest);

export const BLANK_DESIGN: Loose = {
  schemaVersion: 1,
  graph: {
    schemaVersion: 1,
    nodes: DIMENSIONS.map((key) => ({ id: `product:${key}`, kind: "product", dependsOn: [] })),
  },
  productBaseline: {
    schemaVersion: 1,
    dimensions: DIMENSIONS.map((key) => ({
      key,
      status: "missing",
      provenance: { sourceRefs: [], freshnessRefs: [] },
      dependencyNodeId: `product:${key}`,
    })),
  },
  glossaryDeltas: [],
  domainRules: [],
  decisions: [],
  invalidations: [],
  semanticComplete: false,
};

export function withObjective(design: Loose, value: string): Loose {
  const objective = { status: "resolved", value, provenance: { sourceRefs: ["request:title"], freshnessRefs: [] } };
  const dimensions = dimensionsOf(design).map((known) =>
    known.key === "objective" ? { ...known, ...objective } : known,
  );
  return sealedDesign({ ...design, productBaseline: { ...objectIn(design.productBaseline), dimensions } });
}

export const blankShape = (risk: Risk): Shape => ({
  schemaVersion: 1,
  risk,
  productBaselineRef: BASELINE_REF,
  discoveryTargets: [],
  evidence: [],
  sourceFingerprints: [],
  technicalDecisions: [],
  dependencyGraph: { schemaVersion: 1, nodes: [] },
  invalidations: [],
  budget: {
    limits: {},
    usage: { reasoningCalls: 0, inputTokens: 0, outputTokens: 0, contextBytes: 0 },
    continuations: 0,
  },
  semanticRetryCounts: { discovery: 0, planning: 0 },
  evaluatorReceipts: [],
});
