import type { StoredEvent } from "@/lib/platform/events/chain";
import type { CommentEvent } from "@/lib/reviews/comments/comment";
import type { ReviewEvent } from "@/lib/reviews/events";
import type { Decision, WithdrawalReason } from "@/lib/reviews/review";

type Cause =
  | { topic: "waiting"; digest: string }
  | { topic: "reminder"; digest: string; minutes: number }
  | { topic: "voted"; digest: string }
  | { topic: "decided"; digest: string; decision: Decision }
  | { topic: "withdrawn"; reason: WithdrawalReason }
  | { topic: "assigned"; assigneeId: string | null }
  /** A question to the agent also concerns its owner, and an answer those who asked. */
  | { topic: "mention"; commentId: string; userIds: string[]; about?: "question" | "answer" };

/** Something that happened to a review and may need a notification. It is queued, so it holds no free text. */
export type Occasion = Cause & {
  reviewId: string;
  at: string;
  /** The person who did it; null for an agent or a reminder. */
  byId: string | null;
};

function causeOf(event: ReviewEvent | CommentEvent, streamId: string): (Cause & { reviewId?: string }) | null {
  switch (event.type) {
    case "review.opened":
    case "review.revised":
    case "review.edited":
      return { topic: "waiting", digest: event.digest };
    case "review.voted":
      return { topic: "voted", digest: event.digest };
    case "review.decided":
      return { topic: "decided", digest: event.digest, decision: event.decision };
    case "review.withdrawn":
      return { topic: "withdrawn", reason: event.reason };
    case "review.assigned":
      return { topic: "assigned", assigneeId: event.assigneeId };
    case "comment.added": {
      const { reviewId, mentionIds, ask, askerIds } = event;
      const about = ask ? "question" : askerIds && "answer";
      const userIds = [...mentionIds, ...(askerIds ?? [])];
      return about || userIds.length > 0
        ? { topic: "mention", reviewId, commentId: streamId, userIds, ...(about && { about }) }
        : null;
    }
    default:
      return null;
  }
}

export function occasionOf({ data, streamId, at, actor }: StoredEvent): Occasion | null {
  const cause = causeOf(data as ReviewEvent | CommentEvent, streamId);
  return cause && { reviewId: streamId, at, byId: actor.kind === "member" ? actor.userId : null, ...cause };
}
