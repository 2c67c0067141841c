import type { ContentRef } from "@/lib/platform/events/decider";
import type { Risk } from "@/lib/platform/validation/risk";
import type { EvidencedGuard, Status, WorkingStatus } from "@/lib/platform/workflow/lifecycle";
import type { Decision } from "@/lib/reviews/review";
import type { EntryType } from "@/lib/state-files/devflow/vocabulary";
import type { AskedStop, FileCondition, WriteBack } from "./mirror";
import type { ArchivalReason, Place, Plan, ReviewVersion, Sections, TaskInfo } from "./task";

/** One transition. Every guard of its edge passed, apart from those that did not apply. */
export interface Step {
  to: Status;
  notApplicable: EvidencedGuard[];
}

export type Cause =
  | Decision
  | "request"
  | "plan"
  | "withdrawn"
  | "detached"
  | "approved_in_terminal"
  | "answered"
  | "declined"
  | "contract_changed"
  | "assurance"
  | "resumed";

/** All the transitions that one command caused. */
export interface Moved {
  type: "task.moved";
  cause: Cause;
  steps: Step[];
  resumeTo?: WorkingStatus;
  reasonRef?: ContentRef;
  /** The review that the task now waits for. */
  review?: ReviewVersion;
  contractDigest?: string;
  /** Dev Flow's record of the decision at the task gate. */
  gateRef?: ContentRef;
}

export interface Created {
  type: "task.created";
  titleRef: ContentRef;
  titledByPlan: boolean;
  descriptionRef: ContentRef | null;
  risk: Risk;
  assigneeId: string | null;
}

export interface Imported extends Sections, Place {
  type: "task.imported";
  importKey: string;
  importedRef: ContentRef;
  historyRef: ContentRef;
  assuranceRef: ContentRef | null;
  receiptRef: ContentRef | null;
  titleRef: ContentRef;
  reasonRef: ContentRef | null;
  status: Status;
  revision: number;
  risk: Risk;
  resumeTo: WorkingStatus | null;
  contractDigest: string | null;
  succeeded: boolean;
  review: ReviewVersion | null;
}

export interface Edited {
  type: "task.edited";
  titleRef?: ContentRef;
  descriptionRef?: ContentRef | null;
  designRef?: ContentRef;
  risk?: Risk;
}

export interface Planned extends Place {
  type: "task.planned";
  plan: Plan;
  titleRef: ContentRef;
  leastRisk: Risk;
  /** The member whose agent proposed it. */
  assigneeId: string;
  /** A reviewer moved it here from another task. */
  isAttached?: true;
}

export interface SectionsSet extends Partial<Sections> {
  type: "task.sections_set";
  contractChanged: boolean;
}

export interface Assured extends Place {
  type: "task.assured";
  commit: string;
  passed: boolean;
  runRef: ContentRef;
  /** The commit's changes, and whether some of them need an accepted result. */
  changesRef?: ContentRef;
  awaitsResult?: true;
}

/** Follows each change to one of the task's results. */
export interface ResultJudged {
  type: "task.result_judged";
  result: NonNullable<TaskInfo["result"]>;
  awaitsResult: boolean;
}

export interface Checked {
  type: "task.checked";
  commit: string;
  passed: boolean;
  pullRequestRef?: ContentRef;
  /** It found changes that need an accepted result. */
  awaitsResult?: true;
}

export interface FileSeen {
  type: "task.file_seen";
  checkoutId: string;
  condition: FileCondition;
  fileRef: ContentRef;
}

export type TaskEvent =
  | Created
  | Imported
  | Edited
  | Moved
  | Planned
  | SectionsSet
  | Assured
  | Checked
  | ResultJudged
  | { type: "task.commented"; bodyRef: ContentRef }
  | { type: "task.reopened" }
  | FileSeen
  | ({ type: "task.stop_asked" } & Pick<AskedStop, "to" | "resumeTo" | "reasonRef">)
  | { type: "task.written_back"; outcome: WriteBack }
  | { type: "task.assigned"; assigneeId: string | null }
  | { type: "task.recorded"; entry: EntryType; referencesRef: ContentRef }
  | { type: "task.branch_renamed"; targetRef: ContentRef; branchKey: string }
  | { type: "task.commit_seen"; commit: string }
  | { type: "task.archived"; reason: ArchivalReason }
  | { type: "task.restored" };
