import type { z } from "zod";
import type { ContentRef } from "@/lib/platform/events/decider";
import { KIND_TRAITS } from "./kinds/traits";
import type { RequestPart } from "./request";
import type { reviewInfoSchema, reviewSummarySchema, versionInfoSchema } from "./schemas";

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

export type VersionInfo = z.infer<typeof versionInfoSchema>;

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
export interface ReviewInfo extends z.infer<typeof reviewInfoSchema> {
  /** Set once somebody has asked to apply the current version. */
  application?: Application;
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
  requestParts?: RequestPart[];
}

export interface ReviewSummary extends ReviewInfo, z.infer<typeof reviewSummarySchema> {}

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
