import type { Decision, ReviewState } from "../review";

interface KindLabel {
  name: string;
  /** The project's policy, any one reviewer, or the member whose agent asks. */
  decidedBy: "policy" | "reviewer" | "owner";
  /** The decisions that it takes, each with its button's words. */
  decisions: Partial<Record<Decision, string>>;
  /** Where the usual word for a state does not fit. */
  outcomes?: Partial<Record<ReviewState, string>>;
  editable?: boolean;
  /** It is approved by answering its questions. */
  asks?: boolean;
  /** It can stand in for a plan, so it has the plan's approvers. It would otherwise be a way around them. */
  standsInForPlan?: boolean;
}

const YES_OR_NO = { approved: "Approve", rejected: "Reject" };
const PROPOSAL = {
  decidedBy: "policy",
  decisions: { approved: "Approve", change_requested: "Request changes", rejected: "Reject" },
} as const;
// A task is the team's, so any one reviewer may answer what it asks.
const QUESTION = {
  decidedBy: "reviewer",
  asks: true,
  decisions: { approved: "Answer", rejected: "Decline" },
  outcomes: { approved: "Answered", rejected: "Declined" },
} as const;

const LABELS = {
  plan: { ...PROPOSAL, name: "Plan", editable: true },
  question: { ...QUESTION, name: "Question", decidedBy: "owner" },
  permission: { name: "Permission", decidedBy: "owner", decisions: YES_OR_NO },
  contract: { ...PROPOSAL, name: "Contract", standsInForPlan: true },
  exemption: { ...PROPOSAL, name: "Exemption", standsInForPlan: true, decisions: YES_OR_NO },
  change_set: { ...PROPOSAL, name: "Change set" },
  // It is approved by confirming its submission, which checks its privacy review.
  issue_draft: {
    ...PROPOSAL,
    name: "Issue draft",
    decisions: { rejected: "Discard" },
    outcomes: { approved: "Confirmed", rejected: "Discarded" },
  },
  intake_decision: { ...QUESTION, name: "Intake decision" },
  shape_decision: { ...QUESTION, name: "Shape decision" },
  profile_choice: { ...QUESTION, name: "Profile choice" },
} satisfies Record<string, KindLabel>;

export type KindName = keyof typeof LABELS;

/** What the interface needs to know of each kind. Kept apart from the kinds' rules, which the browser never loads. */
export const KIND_LABELS: Record<KindName, KindLabel> = LABELS;
export const KIND_NAMES = Object.keys(LABELS) as [KindName, ...KindName[]];

/** A table with an entry for every kind, so that only those that differ need to be named. */
export const everyKind = <Entry>(usual: (label: KindLabel) => Entry, own: Partial<Record<KindName, Entry>>) =>
  Object.fromEntries(KIND_NAMES.map((kind) => [kind, own[kind] ?? usual(KIND_LABELS[kind])])) as Record<
    KindName,
    Entry
  >;

export const policyKindOf = (kind: KindName): KindName => (KIND_LABELS[kind].standsInForPlan ? "plan" : kind);

/** The kinds for which the project's policy names approvers. */
export const POLICY_KINDS = KIND_NAMES.filter(
  (kind) => KIND_LABELS[kind].decidedBy === "policy" && policyKindOf(kind) === kind,
);
