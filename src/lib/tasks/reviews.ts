import type { Status } from "@/lib/platform/workflow/lifecycle";
import type { KindName } from "@/lib/reviews/kinds/traits";

/** The waiting statuses that ask a question: their kind of review, and where an answer or its refusal leads. */
export const ASKING: Partial<Record<Status, { kind: KindName; answered: Status; declined: Status }>> = {
  awaiting_intake_decision: { kind: "intake_decision", answered: "intaking", declined: "intaking" },
  awaiting_shape_decision: { kind: "shape_decision", answered: "discovering", declined: "discovering" },
  awaiting_profile_choice: { kind: "profile_choice", answered: "planning", declined: "discovering" },
};
