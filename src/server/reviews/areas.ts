import { commentDecider } from "@/lib/reviews/comments/comment";
import type { ReviewCommand } from "@/lib/reviews/decide";
import { reviewDecider } from "@/lib/reviews/decider";
import type { ReviewEvent } from "@/lib/reviews/events";
import { sortKeyOf } from "@/lib/reviews/filter";
import type { Kinds } from "@/lib/reviews/kinds/kind";
import { awaitedRefOf, type Review } from "@/lib/reviews/review";
import { audienceOf } from "@/lib/reviews/standing";
import type * as Tables from "@/server/platform/db/generated/client";
import { type AreaKey, defineArea } from "@/server/platform/events/area";

export const comments = defineArea<Tables.Comment>("Comment", 2)(commentDecider, ({ reviewId }) => ({ reviewId }));

export const reviews: AreaKey<Review, ReviewCommand, ReviewEvent> = { name: "Review" };

export const reviewArea = (kinds: Kinds) => defineArea<Tables.Review>(reviews.name, 3)(reviewDecider(kinds), columnsOf);

function columnsOf(review: Review) {
  const { kind, state, ownerId, taskId, sessionKey, worktreeKey, branchKey } = review;
  const { only: onlyIds, except: exceptIds } = audienceOf(review);
  const awaitedRef = awaitedRefOf(review);
  return {
    kind,
    state,
    ownerId,
    taskId,
    sessionKey,
    worktreeKey,
    branchKey,
    sortKey: sortKeyOf(review),
    awaitedRef,
    onlyIds,
    exceptIds,
  };
}
