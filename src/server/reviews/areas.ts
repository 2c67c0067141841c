import { commentDecider } from "@/lib/reviews/comments/comment";
import { decide } from "@/lib/reviews/decide";
import { evolve } from "@/lib/reviews/evolve";
import { sortKeyOf } from "@/lib/reviews/filter";
import { awaitedRefOf } from "@/lib/reviews/review";
import { audienceOf } from "@/lib/reviews/standing";
import type * as Tables from "@/server/platform/db/generated/client";
import { defineArea } from "@/server/platform/events/area";

export const comments = defineArea<Tables.Comment>("Comment", 2)(commentDecider, ({ reviewId }) => ({ reviewId }));

export const reviews = defineArea<Tables.Review>("Review", 2)({ decide, evolve }, (review) => {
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
});
