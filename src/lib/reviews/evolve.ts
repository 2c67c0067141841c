import { existing, type Metadata } from "@/lib/platform/events/decider";
import { PLACEHOLDER_REFS } from "@/lib/platform/events/placeholders";
import { evolveAsks } from "./asks/decider";
import type { ReviewEvent, VersionMade } from "./events";
import type { KindDecider, KindEvent } from "./kinds/kind";
import { KIND_TRAITS } from "./kinds/traits";
import { evolveRequest } from "./request-decider";
import { withoutTerminalAnswer } from "./requirement";
import { currentVersion, type Decision, type Review, type Version } from "./review";

function withVersion(earlier: Version[], made: VersionMade, at: string, editorId: string | null) {
  const { number, digest, authorIds, requirement, risk, errors, contentRef, titleRef, targetRef, reportRef } = made;
  const refs = { contentRef, titleRef, targetRef, reportRef };
  const version = {
    number,
    digest,
    authorIds,
    requirement,
    risk,
    errors,
    ...refs,
    ...(made.minutes && { minutes: made.minutes }),
    ...(made.base && { base: made.base }),
    ...(made.lacksEdits && { lacksEdits: made.lacksEdits }),
    at,
    editorId,
    votes: [],
    gatedBy: [],
  };
  return {
    state: "pending" as const,
    versions: [...earlier, version],
    delivery: null,
    withdrawal: null,
    answersRef: null,
  };
}

function withVote(review: Review, decision: Decision, { actor: { userId }, at }: Metadata) {
  const version = currentVersion(review);
  const votes = [...version.votes.filter((vote) => vote.userId !== userId), { userId, decision, at }];
  return { versions: review.versions.with(-1, { ...version, votes }) };
}

const withCurrent = (review: Review, fields: Partial<Version>) => ({
  versions: review.versions.with(-1, { ...currentVersion(review), ...fields }),
});

function withReceived(review: Review, commentIds: string[]) {
  if (commentIds.length === 0) return {};
  return withCurrent(review, {
    receivedCommentIds: [...(currentVersion(review).receivedCommentIds ?? []), ...commentIds],
  });
}

const withNothingReceived = ({ receivedCommentIds: _ids, deliveredWithoutRecord: _old, ...version }: Version) =>
  version;

/** Another session that collects an approval gets the one call, and not what was granted to the first session. */
function withoutSessionGrant(review: Review) {
  const { forSession: _forSession, ...version } = currentVersion(review);
  return { versions: review.versions.with(-1, version) };
}

/** The version points to placeholders from now on, because another version may share its content and keep it. */
function withoutVersion(review: Review, number: number) {
  const erased = { erased: true, contentRef: PLACEHOLDER_REFS.text, reportRef: PLACEHOLDER_REFS.report } as const;
  const losesAnswers = review.answersRef && number === currentVersion(review).number;
  return {
    versions: review.versions.map((each) => (each.number === number ? { ...each, ...erased } : each)),
    answersRef: losesAnswers ? PLACEHOLDER_REFS.record : review.answersRef,
  };
}

function fieldsChangedBy(
  review: Review,
  event: Exclude<ReviewEvent, { type: "review.opened" }>,
  metadata: Metadata,
): Partial<Review> {
  const { at, actor } = metadata;
  switch (event.type) {
    case "review.revised": {
      const { sessionKey, worktreeKey, branchKey } = event;
      const isAnotherAgent = actor.kind === "agent" && actor.userId !== review.ownerId;
      return {
        ...withVersion(isAnotherAgent ? review.versions.map(withNothingReceived) : review.versions, event, at, null),
        ownerId: actor.userId,
        sessionKey,
        worktreeKey,
        branchKey,
      };
    }
    case "review.edited":
      return withVersion(review.versions, event, at, actor.userId);
    case "review.rejoined": {
      const { sessionKey, worktreeKey } = event;
      return { sessionKey, worktreeKey, ...(sessionKey !== review.sessionKey && withoutSessionGrant(review)) };
    }
    case "review.gate_opened": {
      const version = currentVersion(review);
      const requirement = withoutTerminalAnswer(version.requirement);
      return { versions: review.versions.with(-1, { ...version, requirement, gatedBy: event.rules }) };
    }
    case "review.voted":
      return withVote(review, "approved", metadata);
    case "review.vote_removed":
      return withCurrent(review, {
        votes: currentVersion(review).votes.filter(({ userId }) => userId !== event.voterId),
      });
    case "review.decided": {
      const { decision, answersRef, forSession } = event;
      const scoped = forSession ? { ...review, ...withCurrent(review, { forSession }) } : review;
      return { ...withVote(scoped, decision, metadata), state: decision, answersRef };
    }
    case "review.delivered":
      return {
        delivery: { at, mode: event.mode },
        ...(event.commentIds
          ? withReceived(review, event.commentIds)
          : withCurrent(review, { deliveredWithoutRecord: true })),
      };
    case "review.comments_sent":
      return withCurrent(review, { sentCommentIds: event.commentIds });
    case "review.comments_delivered":
      return withReceived(review, event.commentIds);
    case "review.withdrawn":
      return { state: "withdrawn", withdrawal: { at, reason: event.reason } };
    case "review.reopened": {
      const version = currentVersion(review);
      // The last approval is removed too, so that the requirement is no longer met.
      const votes = version.votes.slice(0, -1).filter(({ userId }) => userId !== event.userId);
      return { state: "pending", delivery: null, versions: review.versions.with(-1, { ...version, votes }) };
    }
    case "review.version_erased":
      return withoutVersion(review, event.number);
    case "review.request_added":
    case "review.request_removed":
      return evolveRequest(review, event, actor);
    case "review.attached": {
      const { taskId, risk, requirement } = event;
      return { taskId, ...withCurrent(review, { risk, requirement }) };
    }
    case "review.shared":
      return { guestIds: [...(review.guestIds ?? []), event.userId] };
    case "review.unshared":
      return {
        guestIds: review.guestIds?.filter((id) => id !== event.userId),
        formerGuestIds: [...new Set(review.formerGuestIds).add(event.userId)],
      };
    case "review.assigned":
      return { assigneeId: event.assigneeId };
    case "review.question_asked":
    case "review.questions_sent":
    case "review.questions_received":
    case "review.questions_answered":
      return evolveAsks(review, event, actor);
    default:
      event satisfies KindEvent;
      return {};
  }
}

const ENDS_ANSWERING = ["review.revised", "review.rejoined", "review.delivered", "review.withdrawn"];
const notAnswering = ({ isAnswering: _isAnswering, ...review }: Review): Review => review;

/** `own` is the decider of the review's kind, if that has one. */
export function evolve(review: Review | null, event: ReviewEvent, metadata: Metadata, own?: KindDecider): Review {
  const { id, at, actor } = metadata;
  if (event.type !== "review.opened") {
    const before = existing(review);
    return {
      ...(ENDS_ANSWERING.includes(event.type) ? notAnswering(before) : before),
      ...fieldsChangedBy(before, event, metadata),
      ...own?.evolve(before, event, metadata),
      updatedAt: at,
    };
  }
  const { kind, taskId, sessionKey, worktreeKey, branchKey } = event;
  const opening = { id, kind, taskId, sessionKey, worktreeKey, branchKey, ownerId: actor.userId, assigneeId: null };
  const proposer = actor.kind === "member" && KIND_TRAITS[kind].personMayPropose ? { byPerson: true as const } : {};
  return { ...opening, ...proposer, ...withVersion([], event, at, null), openedAt: at, updatedAt: at };
}
