import type { ContentRef } from "@/lib/platform/events/decider";
import type { Risk } from "@/lib/platform/validation/risk";
import { isTerminal, needsApproval, type Status, type WorkingStatus } from "@/lib/platform/workflow/lifecycle";
import type { Target } from "@/lib/repositories/target";
import type { ReviewState } from "@/lib/reviews/review";
import { type FileCondition, isMirrored, type Mirror, type WriteBack } from "./mirror";

export const ARCHIVALS = {
  merged: "Its branch was merged.",
  gone: "Its branch is gone.",
  removed: "Its Dev Flow file was removed.",
  idle: "It had no recent activity.",
  duplicate: "Its plan was attached to another task.",
  manual: "Somebody archived it.",
} as const;
export type ArchivalReason = keyof typeof ARCHIVALS;

export interface ReviewVersion {
  id: string;
  version: number;
}

/** What the server and the browser both know of a task. */
export interface TaskInfo {
  id: string;
  ownerId: string;
  assigneeId: string | null;
  status: Status;
  /** Rises with each transition, as in Dev Flow. */
  revision: number;
  /** Rises with each edit, which leaves the revision as it is. */
  edition: number;
  risk: Risk;
  resumeTo: WorkingStatus | null;
  /** The review that it waits for. */
  review: ReviewVersion | null;
  /** What became of its latest plan. */
  planState: ReviewState | "approved_in_terminal" | null;
  /** The approval in force. With no review, it was found in an imported file and is not the team's. */
  approval: { at: string; review: ReviewVersion | null } | null;
  /**
   * The latest run of its acceptance commands. It counts only while its commit is the task's. With `awaitsResult`, that
   * commit has changes which need an accepted result first.
   */
  evidence: { at: string; commit: string; passed: boolean; awaitsResult?: true } | null;
  /** Of a merged task: the departures in its last report that nobody has accepted. */
  mergedDepartures?: number;
  /** Of a done task that is not archived: the commands of its latest run. */
  ranCommands?: string[];
  /** Its latest result. */
  result?: { id: string; state: ReviewState };
  /** The latest verdict of `countersign check` on its branch. */
  checked?: { at: string; commit: string; passed: boolean };
  commit: string | null;
  /** With no `evidence`, it is an imported file that says so. */
  doneAt: string | null;
  archival: { at: string; reason: ArchivalReason } | null;
  /** Once somebody has restored it, a merged or deleted branch does not archive it again. */
  restored: boolean;
  /** Set if it mirrors a Dev Flow file in a checkout. While that is invalid, the task is its last good state. */
  file?: FileCondition;
  writeBack?: WriteBack;
  waitingSince: string | null;
  /** The time that it has waited for people, without the present wait. */
  waitedMs: number;
  createdAt: string;
  updatedAt: string;
}

/** Where the work happens. The key finds a checkout's tasks without storing a path. */
export interface Place {
  targetRef: ContentRef | null;
  checkoutKey: string | null;
}

/** The parts of a Dev Flow state that the agent maintains. */
export interface Sections {
  designRef: ContentRef | null;
  intakeRef: ContentRef | null;
  shapeRef: ContentRef | null;
}

/** The plan that stands in for a Dev Flow contract. `digest` is its review version's. */
export interface Plan extends ReviewVersion {
  digest: string;
}

export interface Task extends TaskInfo, Place, Sections {
  titleRef: ContentRef;
  /** Until somebody names it, a task opened by a plan takes each new plan's title. */
  titledByPlan: boolean;
  descriptionRef: ContentRef | null;
  /** Why it is blocked, cancelled or failed. */
  reasonRef: ContentRef | null;
  /** The class that the rules derived from its plan, below which an agent cannot set it. */
  leastRisk: Risk;
  plan: Plan | null;
  /** The present name of the branch that its plan was made on, if that has been renamed. */
  renamedToKey?: string;
  contractDigest: string | null;
  hasShape: boolean;
  /** An imported file's digest, and all that it held apart from what has a field here. */
  importKey: string | null;
  importedRef: ContentRef | null;
  mirror?: Mirror;
  assuranceRef: ContentRef | null;
  receiptRef: ContentRef | null;
  runRef: ContentRef | null;
  /** The changes that `evidence` was for, and the address of its pull request. */
  changesRef?: ContentRef;
  pullRequestRef?: ContentRef;
  /** For the charts: its latest waits and approvals, and the changes requested since the last approval. */
  waits: { at: string; ms: number }[];
  approvals: { at: string; rounds: number }[];
  changeRequests: number;
  /** The same two, for its results. */
  acceptances?: Task["approvals"];
  resultChangeRequests?: number;
}

export interface TaskSummary extends TaskInfo {
  /** From 1 in each project, in the order of opening. */
  number: number;
  projectId: string;
  /** The log position of its last change: of two copies, the higher is the newer. Lists are ordered by it. */
  position: number;
  title: string;
  reason: string | null;
  target: Target | null;
  pullRequest: string | null;
  /** Its work is counted from here, whatever plans came later. */
  firstApprovedAt: string | null;
}

/** One run of a task's acceptance commands. An exit code is null if the command was killed. */
export interface RunResult {
  command: string;
  exitCode: number | null;
  durationMs: number;
}

export const isClosed = ({ status, archival }: Pick<TaskInfo, "status" | "archival">) =>
  isTerminal(status) || archival !== null;

export const isMerged = ({ archival }: Pick<TaskInfo, "archival">) => archival?.reason === "merged";

/** A finished task takes no further move: the agent's next plan opens a new one. */
export const isFinished = (task: Pick<TaskInfo, "status" | "archival" | "doneAt">) =>
  isClosed(task) || task.doneAt !== null;

export const awaitsFirstPlan = (task: Task) => task.plan === null && task.approval === null && takesPlan(task);

/** Tasks in the backlog, and tasks that wait for people, are never archived as idle. */
export const canBeIdle = (task: TaskInfo) => !isFinished(task) && task.status !== "new" && task.review === null;

/** The status that it is in, or will return to. */
export const standingStatus = ({ status, resumeTo }: TaskInfo): Status => resumeTo ?? status;

/** An imported file can name a status to resume to without holding what that status needs. */
export const canResume = ({ resumeTo, approval, contractDigest }: Task) =>
  resumeTo === null ||
  (needsApproval(resumeTo) ? approval !== null : resumeTo !== "awaiting_approval" || !!contractDigest);

export const takesPlan = (task: Task) => !isFinished(task) && !isMirrored(task) && canResume(task);

/** A new plan would replace no review and no approval. */
export const isFreeForPlan = (task: TaskInfo) =>
  !isFinished(task) &&
  !task.file &&
  task.status !== "blocked" &&
  !task.review &&
  !task.approval &&
  task.planState !== "approved_in_terminal";

export function infoOf(task: Task): TaskInfo {
  const { id, ownerId, assigneeId, status, revision, edition, risk, resumeTo, review, planState, approval } = task;
  const { evidence, commit, doneAt, archival, restored, waitingSince, waitedMs, createdAt, updatedAt } = task;
  return {
    ...{ id, ownerId, assigneeId, status, revision, edition, risk, resumeTo, review, planState, approval },
    ...{ evidence, commit, doneAt, archival, restored, waitingSince, waitedMs, createdAt, updatedAt },
    ...(task.result && { result: task.result }),
    ...(task.checked && { checked: task.checked }),
    ...(task.file && { file: task.file, writeBack: task.writeBack }),
  };
}

/** An approved task with no activity for this long goes back for approval. */
export const IDLE_AFTER_MS = 24 * 3_600_000;
