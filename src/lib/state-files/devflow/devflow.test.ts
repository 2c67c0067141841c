import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { digestOfText } from "@/lib/platform/digest";
import { STATUSES } from "@/lib/platform/workflow/lifecycle";
import { checkState } from "./check";
import { BLANK_DESIGN, blankShape, sealedDesign } from "./design";
import { bareDigest, prefixedDigest } from "./digests";
import { verdictsOf } from "./guards";
import { appended, transitionOf, type Unnumbered } from "./history";
import { answered, openQuestion } from "./questions";
import type { Body, History, Intake, State } from "./schema";

const at = "2027-01-01T00:00:00.000Z";
const note: Unnumbered = { at, type: "context.updated", refs: [{ kind: "git", ref: "main" }] };
const fresh: Body = {
  schemaVersion: 6,
  taskId: "cart",
  status: "new",
  revision: 0,
  risk: "low",
  design: sealedDesign(BLANK_DESIGN),
  configSnapshot: {},
  policySnapshot: {},
  issues: [],
};
const started = transitionOf(fresh, { to: "intaking", at, notApplicable: [] });
const intaking = (history: History): State => ({ ...fresh, status: "intaking", revision: 1, ...history });

test("keys are collated, and only the bare form puts indexes first", () => {
  const value = { B: 1, a: 2, 10: 3, 9: 4, "01": 5, gone: undefined };
  expect(bareDigest(value)).toBe(digestOfText('{"9":4,"10":3,"01":5,"a":2,"B":1}'));
  expect(prefixedDigest(value)).toBe(`sha256:${digestOfText('{"01":5,"10":3,"9":4,"a":2,"B":1}')}`);
});

test("compacting in any number of goes gives the same consistent history", () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 150 }), { maxLength: 6 }), (counts) => {
    const batches = counts.map((count) => Array<Unnumbered>(count).fill(note));
    const history = batches.reduce(appended, appended({ history: [] }, [note, started]));
    expect(history).toEqual(appended({ history: [] }, [note, started, ...batches.flat()]));
    expect(history.history.length).toBeLessThanOrEqual(200);
    expect(history.history.length + (history.historySummary?.removedCount ?? 0)).toBe(2 + batches.flat().length);
    expect(checkState(intaking(history))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([
  [{ to: "planning" }, "/history/0/to"],
  [{ revision: 2 }, "/history/0/revision"],
  [{ at: "yesterday" }, "/history/0/at"],
  [{ guardEvidence: undefined }, "/history/0/guardEvidence"],
  [{ sourceFingerprint: "other" }, "/history/0/guardEvidence/0/stateFingerprint"],
  [{ terminalSource: "new" }, "/history/0/terminalSource"],
  [{ by: "me" }, "/history/0/by"],
])("a transition with %o is a fault at %s", (change, pointer) => {
  const state = intaking(appended({ history: [] }, [{ ...started, ...change } as Unnumbered]));
  expect(checkState(state).map((fault) => fault.pointer)).toContain(pointer);
});

test("the open parts of a state may hold anything without breaking a check", () => {
  const keys = fc.constantFrom(
    "id",
    "options",
    "receipt",
    "contract",
    "activeQuestion",
    "productBaseline",
    "tasks",
    "digest",
  );
  const loose = fc.dictionary(keys, fc.jsonValue({ maxDepth: 2 }));
  const property = fc.property(loose, loose, fc.constantFrom(...STATUSES), (a, b, status) => {
    const shape = {
      ...blankShape("low"),
      contract: a,
      discoveryTargets: [b],
      technicalDecisions: [a],
      dependencyGraph: b,
    };
    const state = { ...fresh, status, design: b, assurance: a, shape, ...appended({ history: [] }, [started]) };
    expect(checkState(state)).not.toEqual([]);
    expect(verdictsOf(state).contract_complete).not.toBeNull();
    openQuestion(state, status);
    answered(state, "Quick", "review:1");
  });
  fc.assert(property, { seed: 1 });
});

describe("guards", () => {
  test("apply only to the state that a task keeps", () => {
    expect(Object.keys(verdictsOf(fresh))).toEqual(["contract_complete"]);
    const intake = { semanticComplete: true, deterministicComplete: true, contradictions: ["Both"] } as Intake;
    expect(verdictsOf({ ...fresh, intake })).toMatchObject({
      intake_complete: "intake has a contradiction",
      discovery_sufficient: "there is no discovery target",
      profile_selected: "no profile has been selected",
    });
  });

  test("see a technical decision as closed once one of its options is chosen", () => {
    const options = [{ id: "sql", label: "Postgres", impact: "Durable." }];
    const technicalDecisions = [
      { id: "store", materialityReason: "Which store?", options, recommendedOptionId: "sql" },
    ];
    const shape = { ...blankShape("low"), technicalDecisions, activeTechnicalDecisionId: "store" };
    const body: Body = { ...fresh, status: "awaiting_shape_decision", shape };
    expect(openQuestion(body, body.status)?.options).toEqual([
      { label: "Postgres", description: "Durable. Recommended." },
    ]);
    expect(answered(body, "Something else", "review:1")).toEqual({});
    expect(answered(body, "Postgres", "review:1").shape).toMatchObject({
      activeTechnicalDecisionId: undefined,
      technicalDecisions: [{ status: "resolved", selectedOptionId: "sql", answerEvidenceRef: "review:1" }],
    });
  });
});
