/** What the interface needs to know of each kind. Kept apart from the kinds' rules, which the browser never loads. */
export const KIND_LABELS = {
  plan: {
    name: "Plan",
    editable: true,
    decisions: { approved: "Approve", change_requested: "Request changes", rejected: "Reject" },
  },
  question: { name: "Question", editable: false, decisions: { approved: "Answer", rejected: "Decline" } },
  permission: { name: "Permission", editable: false, decisions: { approved: "Approve", rejected: "Reject" } },
} as const;

export type KindName = keyof typeof KIND_LABELS;
export const KIND_NAMES = Object.keys(KIND_LABELS) as [KindName, ...KindName[]];
