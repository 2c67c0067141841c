import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";
import { connection, presence, view } from "@/components/app/data/live";
import type { Presence } from "@/lib/platform/live";
import type { ReviewFilter } from "@/lib/reviews/filter";
import type { ReviewSummary } from "@/lib/reviews/review";
import { type Outputs, trpc } from "./trpc";

export type Me = Outputs["account"]["me"];
export type Project = Me["projects"][number];
export type ReviewDetail = Outputs["review"]["get"];

/** Only below `DataProvider`, which waits for it. */
export const useMe = () => useQuery(trpc.account.me.queryOptions()).data as Me;

export const useProject = (id: string | undefined): Project | undefined =>
  useMe().projects.find((project) => project.id === id);

/** The names of this person's projects, and of everybody who is or was in one, by id. */
export function useNames() {
  const { projects } = useMe();
  const people = projects.flatMap(({ members, formerMembers }) => [...members, ...formerMembers]);
  return new Map([...people, ...projects].map(({ id, name }) => [id, name]));
}

/** Half a page. */
const MIN_LOADED = 25;

type Wanted = { keeps?: (review: ReviewSummary) => boolean; atLeast?: number };

/** Live changes take rows out of the loaded pages, and so does `keeps`. The next page is read before they run out. */
export function useReviews(filter: ReviewFilter, { keeps, atLeast = MIN_LOADED }: Wanted = {}) {
  const query = useInfiniteQuery(
    trpc.review.list.infiniteQueryOptions(filter, { getNextPageParam: (page) => page.nextCursor }),
  );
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

export const useConnection = connection.useValue;

const NOBODY: Presence[] = [];

/** Tells the others that this tab shows the review, and gives everybody who does, oneself included. Use it once on a page. */
export function usePresence(reviewId: string, typing: boolean): Presence[] {
  useEffect(() => view(reviewId, typing), [reviewId, typing]);
  useEffect(() => () => view(null, false), []);
  const present = presence.useValue();
  return present.reviewId === reviewId ? present.people : NOBODY;
}
