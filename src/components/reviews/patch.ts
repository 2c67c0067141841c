import type { InfiniteData } from "@tanstack/react-query";
import type { PatchContext } from "@/components/app/data/patch";
import { patchPages, withNewer } from "@/components/platform/data/rows";
import { type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";
import type { CommentView } from "@/lib/reviews/comments/comment";
import { matchesFilter, type ReviewFilter, sortKeyOf } from "@/lib/reviews/filter";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import type { ReviewSummary } from "@/lib/reviews/review";
import { waitsFor } from "@/lib/reviews/standing";

function personOf({ me, change }: PatchContext<unknown>) {
  return { id: me.user.id, role: me.projects.find(({ id }) => id === change.projectId)?.role ?? "viewer" };
}

export function patchAccount(me: Outputs["account"]["me"], { change: { project } }: PatchContext<unknown>) {
  const role = project?.members.find(({ id }) => id === me.user.id)?.role;
  if (!project || !role) return me;
  return {
    ...me,
    projects: me.projects.map((known) => (known.id === project.id ? { ...known, ...project, role } : known)),
  };
}

export function patchReview(review: Outputs["review"]["get"], { change }: PatchContext<unknown>) {
  const summary = change.reviews.find(({ id, position }) => id === review.id && position > review.position);
  const own = change.comments.filter(({ reviewId }) => reviewId === review.id);
  if (!summary && own.length === 0) return review;
  // Answers are the one part of a review that its summary leaves out.
  if (summary && KIND_TRAITS[summary.kind].asks)
    void queryClient.invalidateQueries(trpc.review.get.queryFilter({ id: review.id }));
  const comments = withNewer<CommentView>(review.comments, own).sort((a, b) => a.order - b.order);
  return { ...review, ...summary, comments };
}

export function patchReviewList(
  list: InfiniteData<Outputs["review"]["list"]>,
  context: PatchContext<ReviewFilter | undefined>,
) {
  const { input: filter = {}, change } = context;
  const person = personOf(context);
  return patchPages<ReviewSummary>(list, change.reviews, {
    belongs: (review) => matchesFilter(review, filter, person),
    keyOf: sortKeyOf,
    ascending: filter.waitingForMe,
  });
}

export function patchWaitingIds(ids: string[], context: PatchContext<unknown>) {
  const { reviews } = context.change;
  if (reviews.length === 0) return ids;
  const waiting = new Set(ids);
  for (const review of reviews) {
    if (waitsFor(review, personOf(context))) waiting.add(review.id);
    else waiting.delete(review.id);
  }
  return [...waiting];
}
