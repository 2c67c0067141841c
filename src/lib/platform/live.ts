import type { SessionView } from "@/lib/agents/sessions/session";
import type { EngineerUpdate } from "@/lib/harness/engineer/engineer";
import type { ScanUpdate } from "@/lib/harness/scan-upload";
import type { Policy } from "@/lib/identity/projects/policy";
import type { Role } from "@/lib/identity/projects/roles";
import type { Attachment } from "@/lib/repositories/checkout";
import type { CommentView } from "@/lib/reviews/comments/comment";
import type { ReviewSummary } from "@/lib/reviews/review";
import type { TaskSummary } from "@/lib/tasks/task";
import type { Answer } from "./operation";

export interface ProjectView {
  id: string;
  name: string;
  policy: Policy;
  members: { id: string; name: string; email: string; role: Role }[];
  /** People who have left, for the names on their past comments and decisions. */
  formerMembers: { id: string; name: string; erased?: true }[];
}

/** The rows that changed between two positions of a project's log. */
export interface Change {
  projectId: string;
  from: number;
  to: number;
  reviews: ReviewSummary[];
  comments: CommentView[];
  tasks: TaskSummary[];
  sessions: SessionView[];
  /** The ids of the tasks whose hand-offs, or whose changed files, are new. Only a page that shows them reads them. */
  handOffsOf: string[];
  outcomesOf: string[];
  /** The drafts whose checks or submission changed. */
  issuesOf: string[];
  /** Some content has been erased, so no copy of any is to be kept. */
  hasErased: boolean;
  /** The person has been taken out of a private review, so no copy of it is to be kept. */
  hasLostReview?: boolean;
  /** Present when its name, policy, members, tokens or invitations changed. */
  project?: ProjectView;
}

/** An agent that is waiting for the decision right now, and until when it will. */
export type Waiter = { deadline: string | null } | null;

export interface Presence {
  userId: string;
  typing: boolean;
}

/** Queries whose answers change with no event in a project's log. */
export const UNLOGGED = ["search.list", "webhook.list", "device.list", "device.codeStatus"] as const;

export interface ServerMessages {
  /** Sent once on each connection: from now on, these projects' changes arrive, as that person may read them. */
  projects(projectIds: string[], userId: string): void;
  change(change: Change): void;
  /** The person's own account, or their list of projects, changed. */
  account(): void;
  /** One of the person's devices has signed in or out, or has made a sign-in code. */
  devices(): void;
  waiter(reviewId: string, waiter: Waiter): void;
  presence(reviewId: string, people: Presence[]): void;
  /** One of the project's checkouts came, went, or changed its worktrees. */
  checkouts(projectId: string): void;
  /** The workbench files of one of the project's worktrees changed. */
  workbench(projectId: string): void;
  /** The answer to this query may have changed. */
  stale(procedure: (typeof UNLOGGED)[number]): void;
  scan(news: ScanUpdate): void;
  /** A harness has changed, or what one of the project's sessions knows of it. */
  refresh(projectId: string): void;
  engineer(news: EngineerUpdate): void;
  /** To a connector only. */
  operation(name: string, input: unknown, answer: (answer: Answer) => void): void;
}

export interface BrowserMessages {
  /** Answers with what came after `position`, or null if that is too much to patch in. */
  catchUp(projectId: string, position: number, answer: (change: Change | null) => void): void;
  /** Says which review this tab shows, if any. */
  view(reviewId: string | null, typing: boolean): void;
  /** From a connector only. Answers with its checkout's id, or null if it is refused. */
  attach(attachment: Attachment, answer: (checkoutId: string | null) => void): void;
}
