import fc from "fast-check";
import { RISKS } from "../../src/lib/platform/validation/risk";
import { STATUSES } from "../../src/lib/platform/workflow/lifecycle";
import { bareDigest, prefixedDigest, sealed } from "../../src/lib/state-files/devflow/digests";
import { EVALUATORS, receiptOf } from "../../src/lib/state-files/devflow/evaluators";
import { BASELINE_REF, ENTRY_TYPES } from "../../src/lib/state-files/devflow/vocabulary";
import type { Team } from "./team";

export const PLAN = "# Add a cart\n\n## Acceptance\n\n```sh\nnpm test\n```\n";
export const commit = (digit: number) => String(digit).repeat(40);

/** Decides the review that a task waits for. An approval picks each question's first option. */
export async function decideFor({ owner }: Team, taskId: string, decision, answer = undefined as string | undefined) {
  const { review } = await owner.api.task.get.query({ id: taskId });
  const { digest } = await owner.api.review.get.query({ id: review.id });
  const { questions } = await owner.api.review.version.query({ id: review.id, number: review.version });
  const answers = Object.fromEntries(questions.map(({ question, options }) => [question, answer ?? options[0].label]));
  await owner.api.review.decide.mutate({ id: review.id, digest, decision, answers });
  return { id: review.id, digest };
}

export async function assure({ agent }: Team, id: string, exitCode = 0, at = commit(1)) {
  const { commands, revision } = await agent.api.task.commands.query({ id });
  const results = commands.map(({ command }) => ({ command, exitCode, durationMs: 1 }));
  return agent.api.task.assure.mutate({ id, revision, commit: at, results });
}

/** A shape whose discovery is sufficient and whose contract is complete, as a Dev Flow agent would keep it. */
export function completeShape(risk, command = "npm test") {
  const item = (id: string, kind: string) => ({ id, description: `A ${kind}`, dependencyNodeId: kind });
  const nodes = ["criterion", "task", "validation"].map((kind) => ({ id: kind, kind, dependsOn: [] }));
  const discovered = {
    schemaVersion: 1 as const,
    risk,
    productBaselineRef: BASELINE_REF,
    discoveryTargets: [
      { id: "target", question: "Where is the cart kept?", status: "resolved", evidenceIds: ["fact"] },
    ],
    evidence: [{ id: "fact", sourceFingerprintIds: ["source"] }],
    sourceFingerprints: [{ id: "source" }],
    technicalDecisions: [],
    dependencyGraph: { schemaVersion: 1, nodes },
    invalidations: [],
    budget: {},
    semanticRetryCounts: {},
    preparationProfileChoice: { status: "selected", selectedProfile: "quick", selectionEvidenceRef: "user:answer" },
  };
  const receipt = (guard, shape) =>
    sealed(receiptOf(guard, EVALUATORS[guard].subjectOf({ shape })), "receiptDigest", bareDigest);
  const discovery = receipt("discovery_sufficient", discovered);
  const terms = {
    artifactId: "contract:cart",
    profile: "quick",
    risk,
    productBaselineRef: BASELINE_REF,
    discoveryReceiptDigest: discovery.receiptDigest,
    scope: ["src/cart.ts"],
    acceptanceCriteria: [item("AC-1", "criterion")],
    tasks: [{ ...item("T-1", "task"), criterionIds: ["AC-1"] }],
    validations: [{ ...item("V-1", "validation"), criterionIds: ["AC-1"], command }],
    assuranceContract: sealed({ schemaVersion: 1 }, "digest", prefixedDigest),
  };
  const planned = { ...discovered, contract: sealed(terms, "digest", bareDigest) };
  return { ...planned, evaluatorReceipts: [discovery, receipt("contract_complete", planned)] };
}

export const QUESTION = { question: "Which store?", options: [{ label: "Cookies" }, { label: "Postgres" }] };
const TARGET = { machine: "laptop", repository: "shop", worktree: "/shop", branch: "cart" };

/** Each does something to a task, and `pick` chooses how. Many are refused in most states. */
const ACTS: Record<string, (team: Team, task, pick: <Item>(items: readonly Item[]) => Item) => Promise<unknown>> = {
  plan: ({ agent }, { id }, pick) =>
    agent.api.plan.submit.mutate({ taskId: id, markdown: PLAN + pick(["", "Again."]), target: TARGET }),
  advance: ({ agent }, { id, legalMoves }, pick) => {
    const to = pick([...legalMoves.filter((status) => status !== "cancelled" && status !== "failed").reverse()]);
    return agent.api.task.move.mutate({ id, to: to ?? "new", reason: "Waiting for a key", question: QUESTION });
  },
  move: ({ owner }, { id }, pick) => owner.api.task.move.mutate({ id, to: pick(STATUSES), reason: "Not now" }),
  decide: async (team, { id, review }, pick) =>
    review && decideFor(team, id, pick(["approved", "approved", "approved", "change_requested", "rejected"])),
  withdraw: async ({ agent }, { review }) =>
    review && agent.api.review.withdraw.mutate({ id: review.id, reason: "expired" }),
  block: ({ owner }, { id }, pick) =>
    owner.api.task.block.mutate({
      id,
      reason: "No key",
      resumeTo: pick([undefined, undefined, "planning", "assuring"] as const),
    }),
  resume: ({ owner }, { id }) => owner.api.task.resume.mutate({ id }),
  edit: ({ owner }, { id }, pick) =>
    owner.api.task.edit.mutate({ id, title: `Cart ${pick([1, 2])}`, risk: pick(RISKS) }),
  shape: ({ agent }, { id, risk }, pick) =>
    agent.api.task.setState.mutate({ id, shape: completeShape(risk, pick(["npm test", "make check"])) }),
  record: ({ owner }, { id }, pick) =>
    owner.api.task.record.mutate({ id, type: pick(ENTRY_TYPES), refs: [{ kind: "git", ref: "main" }] }),
  assure: (team, { id }, pick) => assure(team, id, pick([0, 1])),
  commit: ({ agent }, { id }, pick) =>
    agent.api.task.reportBranches.mutate({ ...TARGET, reports: [{ id, commit: commit(pick([1, 2])) }] }),
};

const LIKELY = ["plan", "plan", "decide", "decide", "decide", "advance", "advance", "advance", "assure"];

export const actSequences = fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTS), ...LIKELY), fc.nat(999)), {
  minLength: 4,
  maxLength: 16,
  size: "max",
});

/** Opens a task and does the acts to it, giving its first export and one after each act that is done. Only a refusal may stop an act. */
export async function* exportsAlong(team: Team, acts: [string, number][]) {
  const { api } = team.owner;
  const { id } = await api.task.create.mutate({ projectId: team.projectId, title: "Add a cart" });
  let task = await api.task.get.query({ id });
  yield api.task.export.query({ id });
  for (const [name, choice] of acts) {
    try {
      await ACTS[name](team, task, (items) => items[choice % items.length]);
    } catch (error) {
      if (name === "plan" || !["CONFLICT", "BAD_REQUEST"].includes(error.data?.code)) throw error;
      continue;
    }
    task = await api.task.get.query({ id });
    yield api.task.export.query({ id });
  }
}
