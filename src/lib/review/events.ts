import type { ContentRef } from "../events/decider";
import type { Requirement } from "../project/policy";
import type { ApprovalMode } from "../project/roles";
import type { KindName } from "./kinds/labels";
import type { Decision, SourceKeys, VersionRefs, WithdrawalReason } from "./review";

export interface VersionMade extends VersionRefs {
  number: number;
  digest: string;
  authorIds: string[];
  requirement: Requirement;
}

export type ReviewEvent =
  | ({ type: "review.opened"; kind: KindName; taskId: string | null } & VersionMade & SourceKeys)
  | ({ type: "review.revised" } & VersionMade & SourceKeys)
  | ({ type: "review.edited" } & VersionMade)
  | ({ type: "review.rejoined" } & SourceKeys)
  /** An approval that does not yet meet the requirement. */
  | { type: "review.voted"; digest: string }
  | { type: "review.decided"; digest: string; decision: Decision; answersRef: ContentRef | null }
  | { type: "review.delivered"; digest: string; mode: ApprovalMode | null }
  | { type: "review.withdrawn"; reason: WithdrawalReason }
  | { type: "review.assigned"; assigneeId: string | null };
