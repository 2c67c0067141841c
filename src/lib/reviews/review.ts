import type { ApprovalMode } from "@/lib/identity/projects/roles";
import type { ContentRef } from "@/lib/platform/events/decider";
import type { Risk } from "@/lib/platform/validation/risk";
import type { Target } from "@/lib/repositories/target";
import { KIND_TRAITS, type KindName } from "./kinds/traits";
import type { Requirement } from "./requirement";

export const DECISIONS = ["approved", "change_requested", "rejected"] as const;
export type Decision = (typeof DECISIONS)[number];

export const REVIEW_STATES = ["pending", ...DECISIONS, "withdrawn"] as const;
export type ReviewState = (typeof REVIEW_STATES)[number];

/** The only reasons for which a review is withdrawn. */
export const WITHDRAWALS = {
  interrupted: "The agent was interrupted.",
  session_ended: "The agent's session ended.",
  expired: "The wait expired before anybody decided.",
  answered_in_terminal: "It was answered in the terminal.",
  approved_in_terminal: "It was approved in the terminal, which is not a team approval.",
  task_moved: "Its task was moved on, or ended, without it.",
  discarded: "It was discarded.",
  erased: "An owner erased its text.",
  filed: "An earlier attempt turned out to have reached GitHub.",
} as const;
export type WithdrawalReason = keyof typeof WITHDRAWALS;

interface Vote {
  userId: string;
  decision: Decision;
  at: string;
}

export interface VersionInfo {
  number: number;
  digest: string;
  at: string;
  authorIds: string[];
  /** Who made this version in the browser; null when the agent submitted it. */
  editorId: string | null;
  requirement: Requirement;
  risk: Risk;
  /** How many of its findings block approval. */
  errors: number;
  /** The validation rules that require a decision in a browser, even where the policy lets the terminal answer. */
  gatedBy: string[];
  votes: Vote[];
  /** Its text has been erased. */
  erased?: true;
  /** The new comments in the last answer to the agent, which may not have received that answer. */
  sentCommentIds?: string[];
  /** The comments that the agent has confirmed receiving with this version's outcome. */
  receivedCommentIds?: string[];
  /** Its decision was delivered by release 0.1.0, which did not record the comments that went along. */
  deliveredWithoutRecord?: true;
}

export interface VersionRefs {
  contentRef: ContentRef;
  titleRef: ContentRef;
  targetRef: ContentRef | null;
  /** Its findings, and the paths that it names. */
  reportRef: ContentRef;
}

export type Version = VersionInfo & VersionRefs;

/** How far applying an approval has come, for lists and badges. The kind's own decider sets it, and adds further fields. */
export interface Application {
  /** `queued`: it waits for the connector. `started`: the connector was asked, so only its answer can end it. */
  state: "queued" | "started" | "applied" | "failed" | "conflict";
}

/** What the server and the browser both know of a review. */
export interface ReviewInfo {
  id: string;
  kind: KindName;
  taskId: string | null;
  /** The member whose agent proposed it. */
  ownerId: string;
  /** Set when that member proposed it in a browser, with no agent. */
  byPerson?: true;
  /** The people whom its owner has invited into a private review. */
  guestIds?: string[];
  /** Guests who were removed. Their browsers may still have the review cached. */
  formerGuestIds?: string[];
  state: ReviewState;
  versions: VersionInfo[];
  assigneeId: string | null;
  /** Set once the agent has the decision on the current version. */
  delivery: { at: string; mode: ApprovalMode | null } | null;
  withdrawal: { at: string; reason: WithdrawalReason } | null;
  /** Set once somebody has asked to apply the current version. */
  application?: Application;
  openedAt: string;
  updatedAt: string;
}

/** Digests that tie a review to an agent's session, worktree and branch without storing them. */
export interface SourceKeys {
  sessionKey: string | null;
  worktreeKey: string | null;
  branchKey: string | null;
}

export interface Review extends ReviewInfo, SourceKeys {
  versions: Version[];
  answersRef: ContentRef | null;
}

export interface ReviewSummary extends ReviewInfo {
  projectId: string;
  /** The log position of its last change: of two copies, the higher is the newer. */
  position: number;
  title: string;
  digest: string;
  target: Target | null;
  /** The decision has had its effect: the agent has it, or it is applied. */
  delivered: boolean;
}

export const currentVersion = <V>(review: { versions: V[] }) => review.versions.at(-1) as V;

/** The last version that the agent itself sent. Any after it are reviewers' edits. */
export const submittedVersion = (review: Review) => review.versions.findLast(({ editorId }) => !editorId) as Version;

export const isDecided = (state: ReviewState): state is Decision => state !== "pending" && state !== "withdrawn";

/** A finished review takes no further version: the agent's next proposal opens a new one. */
export function isFinished({ kind, state, delivery, withdrawal, application }: ReviewInfo): boolean {
  if (state === "withdrawn") return withdrawal?.reason === "approved_in_terminal" || withdrawal?.reason === "discarded";
  if (KIND_TRAITS[kind].appliedByPerson) return state === "rejected" || application?.state === "applied";
  return state === "rejected" || (state === "approved" && delivery !== null);
}

/** Approved, but nobody has confirmed applying it. */
export const awaitsApplying = ({ kind, state, application }: ReviewInfo) =>
  KIND_TRAITS[kind].appliedByPerson === true && state === "approved" && !application;

/** Approved, and neither applied nor being applied. */
export const needsApplying = (review: ReviewInfo) =>
  awaitsApplying(review) ||
  (review.state === "approved" && ["failed", "conflict"].includes(review.application?.state ?? ""));

/** Whether an agent that comes back with the same text has something to wait for or to collect. */
export const awaitsAgent = ({ state, delivery }: ReviewInfo) => state !== "withdrawn" && delivery === null;

/** What the agent last sent, for as long as it has something to wait for or to collect. */
export const awaitedRefOf = (review: Review) => (awaitsAgent(review) ? submittedVersion(review).contentRef : null);
