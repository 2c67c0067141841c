import { type Loose, listIn, objectIn, textIn } from "@/lib/platform/loose";
import { guardsOf, isTerminal, leavesEvidence } from "@/lib/platform/workflow/lifecycle";
import { bareDigest, isSealed } from "./digests";
import { isEvaluatorGuard } from "./evaluators";
import type { State, Transition } from "./schema";
import { TASK_GATE_TARGETS } from "./task-gate";

/** Reports a fault at `pointer` unless `holds`. */
export type Expect = (holds: unknown, pointer: string, message: string) => void;

const PROVENANCES = ["deterministic-check", "human-approval", "repository-observation"];

const within =
  (expect: Expect, base: string): Expect =>
  (holds, pointer, message) =>
    expect(holds, base + pointer, message);

function checkBinding(record: Loose, { revision, sourceFingerprint }: Transition, expect: Expect) {
  expect(record.stateRevision === revision - 1, "/stateRevision", "This must be the revision before the move.");
  expect(
    record.stateFingerprint === sourceFingerprint,
    "/stateFingerprint",
    "This must be the move's source fingerprint.",
  );
}

export function checkSeal(receipt: Loose, expect: Expect, pointer = "") {
  expect(
    isSealed(receipt, "receiptDigest", bareDigest),
    `${pointer}/receiptDigest`,
    "This does not match the receipt.",
  );
}

function checkEvidence(record: Loose, move: Transition, expect: Expect) {
  checkBinding(record, move, expect);
  expect(record.result === "passed" || record.result === "not_applicable", "/result", "Use passed or not_applicable.");
  expect(PROVENANCES.includes(textIn(record.provenance)), "/provenance", `Use one of ${PROVENANCES.join(", ")}.`);
  expect(listIn(record.evidenceRefs).length > 0, "/evidenceRefs", "A guard needs at least one reference.");
  const evaluated = isEvaluatorGuard(textIn(record.guard));
  expect(
    evaluated === Boolean(record.evaluatorReceipt),
    "/evaluatorReceipt",
    "Evaluator guards have a receipt, and no other guard does.",
  );
  if (!evaluated || !record.evaluatorReceipt) return;
  const receipt = objectIn(record.evaluatorReceipt);
  checkBinding(receipt, move, within(expect, "/evaluatorReceipt"));
  checkSeal(receipt, expect, "/evaluatorReceipt");
  expect(receipt.outcome === record.guard, "/evaluatorReceipt/outcome", "This must name the guard.");
  expect(
    record.observedFingerprint === receipt.receiptDigest,
    "/observedFingerprint",
    "This must be the receipt's digest.",
  );
  const refsOf = ({ evidenceRefs }: Loose) => JSON.stringify(listIn(evidenceRefs).map(textIn).sort());
  expect(refsOf(record) === refsOf(receipt), "/evidenceRefs", "These must be the receipt's references.");
}

function checkTaskGate(move: Transition, taskId: string, expect: Expect) {
  const taskGate = move.gateDecision;
  if (!taskGate) return;
  checkBinding(taskGate, move, expect);
  checkSeal(taskGate, expect);
  expect(taskGate.taskId === taskId, "/taskId", "This must be the task's id.");
  expect(TASK_GATE_TARGETS[taskGate.decision] === move.to, "/decision", "This decision leads to another status.");
  expect(
    taskGate.contractDigest === move.contractDigest,
    "/contractDigest",
    "This must be the move's contract digest.",
  );
  const instructs = taskGate.decision === "change_requested";
  expect(
    instructs === Boolean(taskGate.instructionRef),
    "/instructionRef",
    "A request for changes has this, and no other decision does.",
  );
}

function checkTransition(move: Transition, taskId: string, expect: Expect) {
  const { from, to, guardEvidence = [] } = move;
  const guards = guardsOf(from, to);
  if (!guards) return expect(false, "/to", "The lifecycle has no such move.");
  const needed = guards.filter(leavesEvidence);
  const complete =
    guardEvidence.length === needed.length && needed.every((name) => guardEvidence.some(({ guard }) => guard === name));
  expect(complete, "/guardEvidence", `This move needs exactly these guard records: ${needed.join(", ") || "none"}.`);
  for (const [index, record] of guardEvidence.entries())
    checkEvidence(record, move, within(expect, `/guardEvidence/${index}`));

  const needsDecision = guards.includes("gate_decision_valid");
  expect(
    needsDecision === Boolean(move.gateDecision),
    "/gateDecision",
    needsDecision ? "This move needs a gate decision." : "This move takes no gate decision.",
  );
  checkTaskGate(move, taskId, within(expect, "/gateDecision"));
  expect(
    to !== "awaiting_approval" || move.contractDigest,
    "/contractDigest",
    "A move to the task gate names its contract.",
  );
  const ends = isTerminal(to);
  expect(
    move.terminalSource === (ends ? from : undefined),
    "/terminalSource",
    "A move that ends a task names the status that it left, and no other move does.",
  );
  expect(
    Boolean(move.terminalResumeTo) === (ends && from === "blocked"),
    "/terminalResumeTo",
    "A move that ends a blocked task has this, and no other move does.",
  );
}

/** The history must be a walk through the lifecycle that ends at the task's status and revision. */
export function checkHistory(state: State, expect: Expect) {
  const summary = state.historySummary;
  let sequence = summary?.lastSequence ?? 0;
  let last: { to?: unknown; revision?: unknown } = summary?.lastTransition ?? { to: "new", revision: 0 };
  for (const [index, entry] of state.history.entries()) {
    const here = within(expect, `/history/${index}`);
    here(entry.sequence > sequence, "/sequence", "Sequences must rise.");
    here(!Number.isNaN(Date.parse(entry.at)), "/at", "This is not a time.");
    sequence = entry.sequence;
    if (entry.type !== "state.transition") continue;
    here(entry.from === last.to, "/from", "This must be the status that the move before it reached.");
    here(entry.revision - 1 === last.revision, "/revision", "Each move raises the revision by one.");
    checkTransition(entry, state.taskId, here);
    last = entry;
  }
  expect(state.status === last.to, "/status", "This must be the status that the last move reached.");
  expect(state.revision === last.revision, "/revision", "This must be the revision of the last move.");
}
