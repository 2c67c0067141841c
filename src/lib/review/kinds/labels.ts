const ANSWERS = { approved: "Answered", rejected: "Declined" } as const;

// A task is the team's, so any one reviewer may answer what it asks.
const TASK_QUESTION = {
  decidedBy: "reviewer",
  editable: false,
  decisions: { approved: "Answer", rejected: "Decline" },
  outcomes: ANSWERS,
} as const;

/** What the interface needs to know of each kind. Kept apart from the kinds' rules, which the browser never loads. */
export const KIND_LABELS = {
  plan: {
    name: "Plan",
    decidedBy: "policy",
    editable: true,
    decisions: { approved: "Approve", change_requested: "Request changes", rejected: "Reject" },
  },
  question: {
    name: "Question",
    decidedBy: "owner",
    editable: false,
    decisions: { approved: "Answer", rejected: "Decline" },
    outcomes: ANSWERS,
  },
  permission: {
    name: "Permission",
    decidedBy: "owner",
    editable: false,
    decisions: { approved: "Approve", rejected: "Reject" },
  },
  contract: {
    name: "Contract",
    decidedBy: "policy",
    editable: false,
    decisions: { approved: "Approve", change_requested: "Request changes", rejected: "Reject" },
  },
  exemption: {
    name: "Exemption",
    decidedBy: "policy",
    editable: false,
    decisions: { approved: "Approve", rejected: "Reject" },
  },
  change_set: {
    name: "Change set",
    decidedBy: "policy",
    editable: false,
    decisions: { approved: "Approve", change_requested: "Request changes", rejected: "Reject" },
  },
  // It is approved by confirming its submission, which checks its privacy review.
  issue_draft: {
    name: "Issue draft",
    decidedBy: "policy",
    editable: false,
    decisions: { rejected: "Discard" },
    outcomes: { approved: "Confirmed", rejected: "Discarded" },
  },
  intake_decision: { name: "Intake decision", ...TASK_QUESTION },
  shape_decision: { name: "Shape decision", ...TASK_QUESTION },
  profile_choice: { name: "Profile choice", ...TASK_QUESTION },
} as const;

export type KindName = keyof typeof KIND_LABELS;
export const KIND_NAMES = Object.keys(KIND_LABELS) as [KindName, ...KindName[]];

/** What can stand in for a plan has the plan's approvers, or it would be a way around them. */
export const policyKindOf = (kind: KindName): KindName => (kind === "contract" || kind === "exemption" ? "plan" : kind);

/** The kinds that the project's policy decides. The others go to the agent's owner alone. */
export const POLICY_KINDS = KIND_NAMES.filter(
  (kind) => KIND_LABELS[kind].decidedBy === "policy" && policyKindOf(kind) === kind,
);
