// The kinds of review, and the plain facts about each. Browsers load this, so a kind's code is kept apart: see `Kind`.
import type { Decision, ReviewState } from "../review";

interface Flags {
  /** A reviewer can edit its Markdown. */
  editable?: true;
  /** It is approved by answering its questions. */
  asks?: true;
  /** The agent's own terminal asks about it too, and may answer where the policy allows. */
  askedInTerminal?: true;
  /** A person can propose it in a browser, with no agent. */
  personMayPropose?: true;
  /** An approval takes effect when a person applies it, and not when the agent receives it. */
  appliedByPerson?: true;
  /** No agent waits for its decision or its comments, so pages do not say whether one has them. */
  noAgentWaits?: true;
  /** Its text may hold private material, so not even its title is notified, indexed or exported. */
  privateUntilChecked?: true;
  /** It always has a task: a proposal that names none starts one. */
  opensTask?: true;
  /** Its task waits for the decision, and then moves on. */
  movesTask?: true;
  /** An approval allows work on a branch, for as long as its task stays approved. */
  approvesWork?: true;
  /** An approval lets its owner's agents through the write gate. */
  opensWriteGate?: true;
  /** If its agent is not waiting for the decision, that is sent as a message. */
  wakesAgent?: true;
  /** A reviewer can ask its agent a question while it is pending. */
  takesQuestions?: true;
}

interface Traits extends Flags {
  name: string;
  /** The project's policy, any one reviewer, or the member whose agent asks. */
  decidedBy: "policy" | "reviewer" | "owner";
  /** The kind whose approvers it has, because it would otherwise be a way around them. */
  approversOf?: "plan";
  /** The decisions that it takes, each with its button's words. */
  decisions: Partial<Record<Decision, string>>;
  /** Where the usual word for a state does not fit. */
  outcomes?: Partial<Record<ReviewState, string>>;
}

const YES_OR_NO = { approved: "Approve", rejected: "Reject" };
const PROPOSAL = {
  decidedBy: "policy",
  decisions: { approved: "Approve", change_requested: "Request changes", rejected: "Reject" },
} as const;
const IN_PLACE_OF_PLAN = { ...PROPOSAL, approversOf: "plan", approvesWork: true } as const;
const QUESTION = {
  asks: true,
  decisions: { approved: "Answer", rejected: "Decline" },
  outcomes: { approved: "Answered", rejected: "Declined" },
} as const;
// A task is the team's, so any one reviewer may answer what it asks.
const TASK_QUESTION = { ...QUESTION, decidedBy: "reviewer", movesTask: true } as const;

const TRAITS = {
  plan: {
    ...PROPOSAL,
    name: "Plan",
    editable: true,
    askedInTerminal: true,
    opensTask: true,
    movesTask: true,
    approvesWork: true,
    opensWriteGate: true,
    takesQuestions: true,
  },
  question: { ...QUESTION, name: "Question", decidedBy: "owner", askedInTerminal: true },
  permission: { name: "Permission", decidedBy: "owner", decisions: YES_OR_NO, askedInTerminal: true },
  contract: { ...IN_PLACE_OF_PLAN, name: "Contract", movesTask: true },
  exemption: { ...IN_PLACE_OF_PLAN, name: "Exemption", decisions: YES_OR_NO },
  result: {
    ...PROPOSAL,
    name: "Result",
    approversOf: "plan",
    outcomes: { approved: "Accepted" },
    wakesAgent: true,
    takesQuestions: true,
  },
  change_set: { ...PROPOSAL, name: "Change set", personMayPropose: true, appliedByPerson: true },
  // It is approved by confirming its submission, which checks its privacy review.
  issue_draft: {
    ...PROPOSAL,
    name: "Issue draft",
    decisions: { rejected: "Discard" },
    outcomes: { approved: "Confirmed", rejected: "Discarded" },
    personMayPropose: true,
    noAgentWaits: true,
    privateUntilChecked: true,
  },
  intake_decision: { ...TASK_QUESTION, name: "Intake decision" },
  shape_decision: { ...TASK_QUESTION, name: "Shape decision" },
  profile_choice: { ...TASK_QUESTION, name: "Profile choice" },
} satisfies Record<string, Traits>;

export type KindName = keyof typeof TRAITS;

export const KIND_TRAITS: Record<KindName, Traits> = TRAITS;
export const KIND_NAMES = Object.keys(TRAITS) as [KindName, ...KindName[]];

export const kindsWith = (flag: keyof Flags) => KIND_NAMES.filter((kind) => KIND_TRAITS[kind][flag]);

/** A table with an entry for every kind, so that only those that differ need to be named. */
export const everyKind = <Entry>(usual: (traits: Traits) => Entry, own: Partial<Record<KindName, Entry>>) =>
  Object.fromEntries(KIND_NAMES.map((kind) => [kind, own[kind] ?? usual(KIND_TRAITS[kind])])) as Record<
    KindName,
    Entry
  >;

export const policyKindOf = (kind: KindName): KindName => KIND_TRAITS[kind].approversOf ?? kind;

/** The kinds for which the project's policy names approvers. */
export const POLICY_KINDS = KIND_NAMES.filter(
  (kind) => KIND_TRAITS[kind].decidedBy === "policy" && !KIND_TRAITS[kind].approversOf,
);
