import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { pagedOptionsOf } from "@/components/platform/data/queries";
import { type Outputs, trpc } from "@/components/platform/data/trpc";
import type { ReviewFilter } from "@/lib/reviews/filter";
import type { ReviewSummary } from "@/lib/reviews/review";

export type ReviewDetail = Outputs["review"]["get"];

/** Half a page. */
const MIN_LOADED = 25;

type Wanted = { keeps?: (review: ReviewSummary) => boolean; atLeast?: number };

/** Live updates take rows out of the loaded pages, and so does `keeps`. The next page is read before they run out. */
export function useReviews(filter: ReviewFilter, { keeps, atLeast = MIN_LOADED }: Wanted = {}) {
  const query = useInfiniteQuery(pagedOptionsOf({ name: "review.list", input: filter }));
  const { data, error, isPending, hasNextPage, isFetching, isFetchingNextPage, fetchNextPage, refetch } = query;
  const loaded = useMemo(() => data?.pages.flatMap(({ items }) => items) ?? [], [data]);
  const reviews = keeps ? loaded.filter(keeps) : loaded;
  const isRunningOut = hasNextPage && reviews.length < atLeast && !isFetching && !error;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a page that adds too few rows calls for another
  useEffect(() => {
    if (isRunningOut) void fetchNextPage({ cancelRefetch: false });
  }, [isRunningOut, fetchNextPage, data]);
  const isEmpty = data !== undefined && reviews.length === 0 && !hasNextPage;
  return { reviews, isEmpty, error, isPending, hasNextPage, isFetchingNextPage, fetchNextPage, refetch };
}

export const useWaitingCount = () =>
  useQuery(trpc.review.waitingIds.queryOptions(undefined, { select: (ids) => ids.length })).data ?? 0;

export const useReview = (id: string) => useQuery(trpc.review.get.queryOptions({ id }));
