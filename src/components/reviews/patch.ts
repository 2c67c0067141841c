// Each patch can be applied twice, and gives the same object if the update does not concern it.
import type { InfiniteData } from "@tanstack/react-query";
import type { Me } from "@/components/platform/data/hooks";
import { patchPages, withNewer } from "@/components/platform/data/rows";
import type { Outputs } from "@/components/platform/data/trpc";
import type { LiveUpdate } from "@/lib/platform/live";
import { matchesFilter, type ReviewFilter, sortKeyOf } from "@/lib/reviews/filter";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import type { ReviewSummary } from "@/lib/reviews/review";
import { waitsFor } from "@/lib/reviews/standing";
import type { ReviewDetail } from "./queries";

const personIn = ({ projectId }: LiveUpdate, { user, projects }: Me) => ({
  id: user.id,
  role: projects.find(({ id }) => id === projectId)?.role ?? "viewer",
});

const newerSummaryIn = ({ reviews }: LiveUpdate, review: ReviewDetail) =>
  reviews.find(({ id, position }) => id === review.id && position > review.position);

const commentsIn = ({ comments }: LiveUpdate, review: ReviewDetail) =>
  comments.filter(({ reviewId }) => reviewId === review.id);

export function patchReview(review: ReviewDetail, update: LiveUpdate): ReviewDetail {
  const summary = newerSummaryIn(update, review);
  const changed = commentsIn(update, review);
  if (!summary && changed.length === 0) return review;
  const lines = new Map(review.comments.map(({ id, line }) => [id, line]));
  const comments = withNewer(
    review.comments,
    changed.map((comment) => ({ ...comment, line: lines.get(comment.id) ?? null })),
  ).sort((a, b) => a.order - b.order);
  const { request, waiter, answers, givenAnswers, seenVersion } = review;
  // A summary replaces the old one whole. JSON drops a field that was cleared, so merging would keep its old value.
  return { ...(summary ?? review), comments, request, waiter, answers, givenAnswers, seenVersion };
}

/** An update carries no request, no answers to a question, and not the line that a comment has in the latest version. */
export function outgrowsPatch(review: ReviewDetail, update: LiveUpdate) {
  const summary = newerSummaryIn(update, review);
  if (summary && (KIND_TRAITS[summary.kind].asks || summary.requestRevision !== review.requestRevision)) return true;
  const anchored = review.comments.filter(({ anchor }) => anchor).map(({ id }) => id);
  if (summary && summary.digest !== review.digest && anchored.length > 0) return true;
  return commentsIn(update, review).some(({ id, anchor }) => anchor && !anchored.includes(id));
}

export const patchReviewList = (
  list: InfiniteData<Outputs["review"]["list"]>,
  update: LiveUpdate,
  filter: ReviewFilter,
  me: Me,
) =>
  patchPages<ReviewSummary>(list, update.reviews, {
    belongs: (review) => matchesFilter(review, filter, personIn(update, me)),
    keyOf: sortKeyOf,
    ascending: filter.waitingForMe,
  });

export function patchWaitingIds(ids: string[], update: LiveUpdate, _input: unknown, me: Me) {
  if (update.reviews.length === 0) return ids;
  const waiting = new Set(ids);
  for (const review of update.reviews) {
    if (waitsFor(review, personIn(update, me))) waiting.add(review.id);
    else waiting.delete(review.id);
  }
  return [...waiting];
}
