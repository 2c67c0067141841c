import type { ApprovalMode, Person, Role } from "@/lib/identity/projects/roles";
import { digestOf } from "@/lib/platform/digest";
import { type ContentRef, type EventActor, existing, SYSTEM } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import { highestRisk } from "@/lib/platform/validation/risk";
import { type AskCommand, decideAsk } from "./asks/decider";
import type { ReviewEvent, VersionMade } from "./events";
import type { KindCommand, KindDecider } from "./kinds/kind";
import { KIND_TRAITS, type KindName } from "./kinds/traits";
import { newGuestsOf } from "./readers";
import { decideRequest, type RequestCommand } from "./request-decider";
import { withoutTerminalAnswer, withRulesOf } from "./requirement";
import {
  awaitsAgent,
  currentVersion,
  type Decision,
  isDecided,
  isFinished,
  type Review,
  type SourceKeys,
  submittedVersion,
  type Version,
  type VersionRefs,
  WITHDRAWALS,
  type WithdrawalReason,
} from "./review";
import { completesApproval, obstacleTo, waitsFor } from "./standing";

/** What validation and the policy make of a new version. */
export type Assessment = Pick<
  Version,
  "requirement" | "risk" | "errors" | "reportRef" | "gatedBy" | "minutes" | "lacksEdits"
>;
type Made = VersionRefs & Assessment & Pick<Version, "base">;

type Propose = {
  type: "propose";
  kind: KindName;
  taskId: string | null;
  coAuthorIds?: string[];
  replacesEdit?: boolean;
} & Made &
  SourceKeys;
/** `reopens` allows an edit after a decision, which makes the review pending again. */
type Edit = {
  type: "edit";
  digest: string;
  reopens?: boolean;
  /** Putting placeholders in place of findings adds no words, so it makes nobody an author. */
  onlyRedacts?: boolean;
  contentRef: ContentRef;
  titleRef: ContentRef;
} & Assessment;
type Decide = {
  type: "decide";
  digest: string;
  decision: Decision;
  role: Role;
  answersRef: ContentRef | null;
  forSession?: true;
};
type Deliver = { type: "deliver"; digest: string; mode: ApprovalMode | null; commentIds?: string[] | "as_sent" };
type SendComments = { type: "send_comments"; digest: string; commentIds: string[] };
type Reopen = { type: "reopen"; userId: string };
type Erase = { type: "erase"; number: number };
/** The assessment is that of the current text under the new task. */
type Attach = { type: "attach"; taskId: string } & Assessment;
type Assign = { type: "assign"; assignee: Person | null };

export type ReviewCommand =
  | KindCommand
  | AskCommand
  | Propose
  | Edit
  | Decide
  | Deliver
  | SendComments
  | Reopen
  | Erase
  | Assign
  | Attach
  | RequestCommand
  | { type: "wait_again" }
  | { type: "share"; mentionIds: string[] }
  | { type: "unshare"; userId: string }
  | { type: "release"; userId: string }
  | { type: "withdraw"; reason: WithdrawalReason }
  | { type: "withdraw_approval"; reason: WithdrawalReason };

/** Somebody else decided first. The caller looks up their name for the message. */
export class AlreadyDecided extends Refusal {
  constructor(
    readonly userId: string,
    readonly decision: Decision,
  ) {
    super("conflict", "This has been decided already.");
  }
}

export const versionDigestOf = (id: string, number: number, content: ContentRef, target: ContentRef | null) =>
  digestOf({ id, number, content, target });

function makeVersion(id: string, number: number, made: Made, authors: string[]): VersionMade {
  const { contentRef, titleRef, targetRef, reportRef, requirement, risk, errors, minutes, base } = made;
  const digest = versionDigestOf(id, number, contentRef, targetRef);
  const authorIds = [...new Set(authors)].filter((id) => id !== SYSTEM.userId);
  const ofPlan = { ...(minutes && { minutes }), ...(base && { base }) };
  const lacking = made.lacksEdits?.length ? { lacksEdits: made.lacksEdits } : {};
  return {
    number,
    digest,
    contentRef,
    titleRef,
    targetRef,
    reportRef,
    authorIds,
    requirement,
    risk,
    errors,
    ...ofPlan,
    ...lacking,
  };
}

/** Records the findings, if any, that keep the terminal from answering. */
const browserOnly = ({ digest }: VersionMade, { gatedBy: rules }: Assessment): ReviewEvent[] =>
  rules.length > 0 ? [{ type: "review.gate_opened", digest, rules }] : [];

export function requireCurrent(review: Review, digest: string) {
  const current = currentVersion(review);
  if (digest === current.digest) return;
  const seen = review.versions.find((version) => version.digest === digest);
  const cause = seen ? `Version ${seen.number} has been replaced` : "That digest is not this review's";
  throw new Refusal("conflict", `${cause}. Read version ${current.number} first.`);
}

function requirePending(review: Review) {
  if (review.withdrawal) {
    throw new Refusal("conflict", `This review was withdrawn. ${WITHDRAWALS[review.withdrawal.reason]}`);
  }
  const lastVote = currentVersion(review).votes.at(-1);
  if (lastVote && review.state !== "pending") throw new AlreadyDecided(lastVote.userId, lastVote.decision);
}

/** Whether the agent is only asking again for what it, or a reviewer's edit of it, already proposed. */
function repeats(review: Review, command: Propose, actor: EventActor): boolean {
  const current = currentVersion(review);
  const sameText = [current, submittedVersion(review)].some(({ contentRef }) => contentRef === command.contentRef);
  // After the policy has changed, the same text makes a new version that must meet it.
  const requirement = command.gatedBy.length > 0 ? withoutTerminalAnswer(command.requirement) : command.requirement;
  const sameRules = review.state !== "pending" || digestOf(current.requirement) === digestOf(requirement);
  const sameOrigin = review.ownerId === actor.userId && current.targetRef === command.targetRef;
  return !command.replacesEdit && awaitsAgent(review) && sameText && sameRules && sameOrigin;
}

function propose(review: Review | null, command: Propose, id: string, actor: EventActor): ReviewEvent[] {
  const { kind, taskId, sessionKey, worktreeKey, branchKey, coAuthorIds = [] } = command;
  const version = makeVersion(id, (review?.versions.length ?? 0) + 1, command, [actor.userId, ...coAuthorIds]);
  const made = { sessionKey, worktreeKey, branchKey, ...version };
  if (!review) return [{ type: "review.opened", kind, taskId, ...made }, ...browserOnly(version, command)];
  if (repeats(review, command, actor))
    return [{ type: "review.rejoined", sessionKey: sessionKey ?? review.sessionKey, worktreeKey }];
  return [{ type: "review.revised", ...made }, ...browserOnly(version, command)];
}

function edit(review: Review, command: Edit, editorId: string): ReviewEvent[] {
  requireCurrent(review, command.digest);
  if (!command.reopens) requirePending(review);
  const current = currentVersion(review);
  if (command.contentRef === current.contentRef) throw new Refusal("invalid", "The text has not changed.");
  const refs = { ...command, targetRef: current.targetRef, base: current.base };
  const authorIds = command.onlyRedacts ? current.authorIds : [...current.authorIds, editorId];
  const version = makeVersion(review.id, current.number + 1, refs, authorIds);
  return [{ type: "review.edited", ...version }, ...browserOnly(version, command)];
}

function vote(review: Review, command: Decide, actor: EventActor): ReviewEvent[] {
  const { digest, decision, role, answersRef, forSession } = command;
  if (actor.kind !== "member") throw new Refusal("forbidden", "Only a signed-in person decides.");
  requireCurrent(review, digest);
  const isRepeat = currentVersion(review).votes.some(
    (cast) => cast.userId === actor.userId && cast.decision === decision,
  );
  const overruled = review.state !== "pending" && review.state !== decision;
  const isSame = answersRef === review.answersRef && forSession === currentVersion(review).forSession;
  if (isRepeat && !overruled && isSame) return [];
  requirePending(review);
  const obstacle = obstacleTo(decision, review, { id: actor.userId, role });
  if (obstacle) throw new Refusal("forbidden", obstacle);
  if (decision === "approved" && !completesApproval(review, actor.userId)) return [{ type: "review.voted", digest }];
  return [{ type: "review.decided", digest, decision, answersRef, ...(forSession && { forSession }) }];
}

/** Whether the last answer to the agent held other comments than these. */
export const differsFromSent = (review: Review, commentIds: string[]) =>
  (currentVersion(review).sentCommentIds ?? []).join() !== commentIds.join();

function sendComments(review: Review, { digest, commentIds }: SendComments): ReviewEvent[] {
  const isNew = digest === currentVersion(review).digest && differsFromSent(review, commentIds);
  return isNew ? [{ type: "review.comments_sent", digest, commentIds }] : [];
}

/** The agent can confirm only comments that it was sent. */
function deliver(review: Review, { digest, mode, commentIds: claimed = [] }: Deliver): ReviewEvent[] {
  requireCurrent(review, digest);
  if (!isDecided(review.state) && review.withdrawal?.reason !== "approved_in_terminal")
    throw new Refusal("conflict", "There is no decision to deliver.");
  const { sentCommentIds = [], receivedCommentIds } = currentVersion(review);
  const [confirmed, received] = [
    new Set(claimed === "as_sent" ? sentCommentIds : claimed),
    new Set(receivedCommentIds),
  ];
  const commentIds = sentCommentIds.filter((id) => confirmed.has(id) && !received.has(id));
  if (isDecided(review.state) && !review.delivery) return [{ type: "review.delivered", digest, mode, commentIds }];
  return commentIds.length > 0 ? [{ type: "review.comments_delivered", digest, commentIds }] : [];
}

function assign(review: Review, { assignee }: Assign): ReviewEvent[] {
  requirePending(review);
  if (assignee && !waitsFor(review, assignee)) {
    throw new Refusal("invalid", "This person's approval would not count for this review.");
  }
  const assigneeId = assignee?.id ?? null;
  return assigneeId === review.assigneeId ? [] : [{ type: "review.assigned", assigneeId }];
}

/** A riskier task can only add to what the version must meet. */
function attach(review: Review, { taskId, ...assessed }: Attach): ReviewEvent[] {
  requirePending(review);
  const current = currentVersion(review);
  const risk = highestRisk([current.risk, assessed.risk]);
  const stricter = withRulesOf(current.requirement, assessed.requirement);
  const raised = assessed.gatedBy.length > 0 ? withoutTerminalAnswer(stricter) : stricter;
  return [{ type: "review.attached", taskId, risk, requirement: risk === current.risk ? current.requirement : raised }];
}

/** Removes the vote and the assignment of somebody who may no longer review. A decided review stays as it is. */
function release(review: Review, userId: string): ReviewEvent[] {
  if (review.state !== "pending") return [];
  const { digest, votes } = currentVersion(review);
  const events: ReviewEvent[] = [];
  if (votes.some((vote) => vote.userId === userId))
    events.push({ type: "review.vote_removed", digest, voterId: userId });
  if (review.assigneeId === userId) events.push({ type: "review.assigned", assigneeId: null });
  return events;
}

function discard(review: Review, own?: KindDecider): ReviewEvent[] {
  own?.requireWithdrawable?.(review);
  return isFinished(review) ? [] : [{ type: "review.withdrawn", reason: "discarded" }];
}

/** An erased text can be neither decided nor applied, so a review that waits for either is withdrawn. */
function erase(review: Review, { number }: Erase, own?: KindDecider): ReviewEvent[] {
  const erased = { type: "review.version_erased", number } as const;
  const canBeApplied = KIND_TRAITS[review.kind].appliedByPerson && !isFinished(review);
  if (number !== currentVersion(review).number || !(review.state === "pending" || canBeApplied)) return [erased];
  own?.requireWithdrawable?.(review);
  return [erased, { type: "review.withdrawn", reason: "erased" }];
}

/** `own` is the decider of the review's kind, if that has one. */
export function decide(
  review: Review | null,
  command: ReviewCommand,
  { id, actor }: { id: string; actor: EventActor },
  own?: KindDecider,
): ReviewEvent[] {
  switch (command.type) {
    case "propose":
      return propose(review, command, id, actor);
    case "edit":
      return edit(existing(review), command, actor.userId);
    case "decide":
      return vote(existing(review), command, actor);
    case "deliver":
      return deliver(existing(review), command);
    case "send_comments":
      return sendComments(existing(review), command);
    case "wait_again": {
      const { isAnswering, sessionKey, worktreeKey } = existing(review);
      return isAnswering ? [{ type: "review.rejoined", sessionKey, worktreeKey }] : [];
    }
    case "ask":
    case "send_questions":
    case "receive_questions":
    case "answer_questions":
      return decideAsk(existing(review), command, actor);
    case "assign":
      return assign(existing(review), command);
    case "attach":
      return attach(existing(review), command);
    case "add_request":
    case "remove_request":
      return decideRequest(existing(review), command, actor);
    case "share":
      return newGuestsOf(existing(review), actor, command.mentionIds).map((userId) => ({
        type: "review.shared",
        userId,
      }));
    case "unshare":
      return existing(review).guestIds?.includes(command.userId)
        ? [{ type: "review.unshared", userId: command.userId }]
        : [];
    case "reopen":
      return existing(review).state === "approved" ? [{ type: "review.reopened", userId: command.userId }] : [];
    case "erase":
      return erase(existing(review), command, own);
    case "release":
      return release(existing(review), command.userId);
    case "withdraw_approval":
      return existing(review).state === "approved" ? [{ type: "review.withdrawn", reason: command.reason }] : [];
    case "withdraw":
      if (command.reason === "discarded") return discard(existing(review), own);
      // A decision that came first is kept, and the agent gets it when it asks again.
      return existing(review).state === "pending" ? [{ type: "review.withdrawn", reason: command.reason }] : [];
    default:
      if (!own) throw new Error(`This kind of review takes no ${command.type} command.`);
      return own.decide(existing(review), command);
  }
}
