import type { ApprovalMode } from "@/lib/identity/projects/roles";
import type { ContentRef } from "@/lib/platform/events/decider";
import type { Risk } from "@/lib/platform/validation/risk";
import type { AskEvent } from "./asks/decider";
import type { KindEvent } from "./kinds/kind";
import type { KindName } from "./kinds/traits";
import type { RequestEvent } from "./request-decider";
import type { Requirement } from "./requirement";
import type { Decision, SourceKeys, VersionInfo, VersionRefs, WithdrawalReason } from "./review";

export interface VersionMade extends VersionRefs, Pick<VersionInfo, "minutes" | "base"> {
  number: number;
  digest: string;
  authorIds: string[];
  requirement: Requirement;
  risk: Risk;
  errors: number;
  lacksEdits?: number[];
}

export type ReviewEvent =
  | KindEvent
  | RequestEvent
  | AskEvent
  | ({ type: "review.opened"; kind: KindName; taskId: string | null } & VersionMade & SourceKeys)
  | ({ type: "review.revised" } & VersionMade & SourceKeys)
  | ({ type: "review.edited" } & VersionMade)
  | ({ type: "review.rejoined" } & Omit<SourceKeys, "branchKey">)
  /** Validation found that a person must decide this version in a browser. */
  | { type: "review.gate_opened"; digest: string; rules: string[] }
  /** An approval that does not yet meet the requirement. */
  | { type: "review.voted"; digest: string }
  /** The voter stopped being a reviewer before the requirement was met. */
  | { type: "review.vote_removed"; digest: string; voterId: string }
  | { type: "review.decided"; digest: string; decision: Decision; answersRef: ContentRef | null; forSession?: true }
  /** Release 0.1.0 stored no `commentIds`. */
  | { type: "review.delivered"; digest: string; mode: ApprovalMode | null; commentIds?: string[] }
  | { type: "review.comments_sent"; digest: string; commentIds: string[] }
  /** For comments that the agent confirms apart from a decision. */
  | { type: "review.comments_delivered"; digest: string; commentIds: string[] }
  /** What was approved could not be done, so this person's approval is removed. */
  | { type: "review.reopened"; userId: string }
  /** The risk and the requirement are those of the current version, made stricter for the new task's risk. */
  | { type: "review.attached"; taskId: string; risk: Risk; requirement: Requirement }
  | { type: "review.shared"; userId: string }
  | { type: "review.unshared"; userId: string }
  | { type: "review.version_erased"; number: number }
  | { type: "review.withdrawn"; reason: WithdrawalReason }
  | { type: "review.assigned"; assigneeId: string | null };
