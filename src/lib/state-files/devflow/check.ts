import { listIn, objectIn, objectsIn } from "@/lib/platform/loose";
import type { Problem } from "@/lib/platform/validation/finding";
import { type Rule, rulesOn } from "@/lib/platform/validation/pipeline";
import { schemaRule } from "@/lib/platform/validation/schema";
import { LIFECYCLE, needsApproval } from "@/lib/platform/workflow/lifecycle";
import { ROUTING_RULES } from "@/lib/reviews/validation/routing";
import { faultsBy, InvalidState, type StateFault } from "../faults";
import { checkHistory, checkSeal, type Expect } from "./check-history";
import { DIMENSIONS, dimensionsOf } from "./design";
import { bareDigest, isSealed, prefixedDigest } from "./digests";
import { type Body, type State, v6Schema } from "./schema";
import { BASELINE_REF } from "./vocabulary";

/** Dev Flow has no "done" status: this is what it means by success. */
export const hasSucceeded = ({ status, assurance }: Body) =>
  status === "assuring" && Boolean(assurance?.receipt) && listIn(assurance?.completionIndex).length > 0;

function checkSections({ design, intake, shape, risk }: Body, expect: Expect) {
  const keys = dimensionsOf(design).map(({ key }) => key);
  const whole = keys.length === DIMENSIONS.length && DIMENSIONS.every((key) => keys.includes(key));
  expect(whole, "/design/productBaseline/dimensions", `The baseline needs exactly ${DIMENSIONS.join(", ")}.`);
  expect(isSealed(design, "digest", prefixedDigest), "/design/digest", "This does not match the design.");
  const question = objectIn(design.activeQuestion);
  const asked = question.owner === "intake" ? question.id : undefined;
  expect(
    intake?.activeQuestionId === asked,
    "/intake/activeQuestionId",
    "This must mirror the design's open intake question.",
  );
  expect(!intake || intake.risk === risk, "/intake/risk", "This must be the task's risk.");
  expect(!shape || shape.risk === risk, "/shape/risk", "This must be the task's risk.");
  expect(
    !shape || shape.productBaselineRef === BASELINE_REF,
    "/shape/productBaselineRef",
    `This must be ${BASELINE_REF}.`,
  );
}

function checkApproval(
  { status, taskId, revision, contractDigest, planApproval: approval, shape }: Body,
  expect: Expect,
) {
  const contract = objectIn(shape?.contract);
  if (status === "awaiting_approval" || approval) {
    expect(isSealed(contract, "digest", bareDigest), "/shape/contract/digest", "This does not match the contract.");
    expect(contractDigest === contract.digest, "/contractDigest", "This must be the contract's digest.");
  }
  if (!approval) return expect(!needsApproval(status), "/planApproval", "Work needs an approved plan.");
  checkSeal(approval, expect, "/planApproval");
  expect(approval.taskId === taskId, "/planApproval/taskId", "This must be the task's id.");
  expect(approval.artifactId === contract.artifactId, "/planApproval/artifactId", "This must be the contract's.");
  expect(
    approval.contractDigest === contractDigest,
    "/planApproval/contractDigest",
    "The contract has changed since its approval.",
  );
  expect(approval.stateRevision < revision, "/planApproval/stateRevision", "This must be below the task's revision.");
}

function checkAssurance(state: Body, expect: Expect) {
  const {
    evidenceIndex,
    completionIndex,
    receipt: stored,
    issues,
    pendingHumanObservation,
  } = objectIn(state.assurance);
  const evidence = objectsIn(evidenceIndex);
  for (const [index, record] of evidence.entries()) {
    expect(
      isSealed(record, "digest", prefixedDigest),
      `/assurance/evidenceIndex/${index}/digest`,
      "This does not match the record.",
    );
  }
  if (!stored) return;
  const receipt = objectIn(stored);
  const passed = new Set(evidence.filter(({ result }) => result === "passed").map(({ evidenceId }) => evidenceId));
  const cited = listIn(completionIndex);
  expect(hasSucceeded(state), "/assurance/receipt", "Only an assuring task with a completion index has a receipt.");
  expect(
    cited.every((id) => passed.has(id)),
    "/assurance/completionIndex",
    "This may cite only passing evidence.",
  );
  expect(
    isSealed(receipt, "receiptDigest", prefixedDigest),
    "/assurance/receipt/receiptDigest",
    "This does not match the receipt.",
  );
  expect(
    receipt.evidenceIndexDigest === prefixedDigest(cited),
    "/assurance/receipt/evidenceIndexDigest",
    "This does not match the completion index.",
  );
  expect(receipt.taskId === state.taskId, "/assurance/receipt/taskId", "This must be the task's id.");
  expect(
    receipt.contractDigest === state.contractDigest,
    "/assurance/receipt/contractDigest",
    "This must be the contract's digest.",
  );
  const open = objectsIn(issues).some(({ status }) => status === "active") || pendingHumanObservation;
  expect(!open, "/assurance/receipt", "A task cannot succeed with an active issue or a pending observation.");
}

function checkCompletion(state: State, expect: Expect) {
  const completed = state.history.at(-1)?.type === "assure.completed";
  expect(
    completed === hasSucceeded(state),
    "/history",
    "The last entry is assure.completed exactly when the task has succeeded.",
  );
}

const ruleOf = <Subject>(name: string, check: (subject: Subject, expect: Expect) => void): Rule<Subject> => ({
  id: `dev-flow.${name}`,
  layer: "semantic",
  check(subject) {
    const problems: Problem[] = [];
    check(subject, (holds, pointer, message) => {
      if (!holds) problems.push({ severity: "error", message, location: { pointer } });
    });
    return problems;
  },
});

const SECTIONS = ruleOf("sections", checkSections);

/** The lifecycle's routing, the schema, then what Dev Flow checks on every load. */
const STATE_RULES: Rule<unknown>[] = [
  ...rulesOn(() => LIFECYCLE, ROUTING_RULES),
  schemaRule("dev-flow.schema", v6Schema),
  ...rulesOn(
    (value) => value as State,
    [
      ruleOf("history", checkHistory),
      SECTIONS,
      ruleOf("approval", checkApproval),
      ruleOf("assurance", checkAssurance),
      ruleOf("completion", checkCompletion),
    ],
  ),
];

/** With no faults, the value is a `State`. */
export const checkState = (value: unknown) => faultsBy(STATE_RULES, value);

export const sectionFaults = (body: Body) => faultsBy([SECTIONS], body);

export function refuseFaults(faults: StateFault[]) {
  if (faults.length > 0) throw new InvalidState("This is not a valid Dev Flow V6 state.", faults);
}

export function requireState(value: unknown): State {
  refuseFaults(checkState(value));
  return value as State;
}
