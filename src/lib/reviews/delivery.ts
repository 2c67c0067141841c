// Which comments are for the agent, and which of them it has received.
import { hasArrived } from "./asks/ask";
import type { CommentView } from "./comments/comment";
import { type Thread, threadsOf } from "./comments/threads";
import { KIND_TRAITS, type KindName } from "./kinds/traits";
import type { ReviewInfo, VersionInfo } from "./review";

/** On a question or a permission prompt, people confer among themselves. The agent gets only the decision and its note. */
export const isBetweenPeople = (kind: KindName) => KIND_TRAITS[kind].decidedBy !== "policy";

export const agentMayRead = (kind: KindName, { decision, byAgent }: Pick<CommentView, "decision" | "byAgent">) =>
  !isBetweenPeople(kind) || decision !== null || byAgent;

/**
 * What release 0.1.0 is sure to have sent with a version's decision. It kept no record, and went by version numbers:
 * everything since the last request for changes, and with such a request every thread.
 */
function sentWithoutRecord({ number, votes }: VersionInfo, versions: VersionInfo[], comments: CommentView[]) {
  const decided = votes.at(-1);
  if (!decided) return [];
  const sentBack = versions.findLast(
    (earlier) => earlier.number < number && earlier.votes.some(({ decision }) => decision === "change_requested"),
  );
  const isIncluded = ({ version, decision }: CommentView) =>
    version > (sentBack?.number ?? 0) || (decided.decision === "change_requested" && !decision);
  return comments.filter((comment) => comment.at <= decided.at && isIncluded(comment)).map(({ id }) => id);
}

/** The ids of the comments that the agent has confirmed receiving with any of these versions. */
export const receivedWith = (versions: VersionInfo[], comments: CommentView[]) =>
  new Set(
    versions.flatMap((version) => [
      ...(version.receivedCommentIds ?? []),
      ...(version.deliveredWithoutRecord ? sentWithoutRecord(version, versions, comments) : []),
    ]),
  );

/** The questions that the agent was given on their own, and its answers. They need not go with a decision. */
export const exchangedIn = ({ asks = [] }: ReviewInfo, comments: CommentView[]) =>
  new Set(
    [...asks.filter(({ stage }) => hasArrived(stage)), ...comments.filter(({ askerIds }) => askerIds)].map(
      ({ id }) => id,
    ),
  );

/** The comments of a thread that are meant for the agent. Resolving leaves out all that was written before, except a decision's note. */
export function unresolvedIn({ first, replies }: Thread): CommentView[] {
  if (!first.resolvedById) return [first, ...replies];
  // Resolving was the last change to the first comment, so that is its position.
  return [...(first.decision ? [first] : []), ...replies.filter(({ order }) => order > first.position)];
}

export const threadsForAgent = (kind: KindName, comments: CommentView[]) =>
  threadsOf(comments.filter((comment) => agentMayRead(kind, comment)));

/** The comments that are meant for the agent, and that it has not received. */
export function undeliveredComments(review: ReviewInfo, comments: CommentView[]): CommentView[] {
  const [received, exchanged] = [receivedWith(review.versions, comments), exchangedIn(review, comments)];
  return threadsForAgent(review.kind, comments)
    .flatMap(unresolvedIn)
    .filter(({ id }) => !received.has(id) && !exchanged.has(id));
}
