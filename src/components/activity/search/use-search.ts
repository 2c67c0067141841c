import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { type Inputs, type Outputs, trpc } from "@/components/platform/data/trpc";

export type SearchFilter = Omit<Inputs["search"]["list"], "cursor">;
export type Hit = Outputs["search"]["list"]["items"][number];
type TaskHit = Outputs["search"]["tasks"]["items"][number];

const PAUSE_MS = 80;

/** The text, updated only when typing pauses. */
export function useDebounced(text: string) {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

const WHILE_TYPING = { staleTime: 0, placeholderData: keepPreviousData, refetchOnWindowFocus: false };

export function useSearch(filter: SearchFilter) {
  const { q, projectId } = filter;
  const enabled = q.trim() !== "";
  const list = useInfiniteQuery({
    ...trpc.search.list.infiniteQueryOptions(filter, { getNextPageParam: (page) => page.nextCursor }),
    ...WHILE_TYPING,
    enabled,
  });
  const wantsTasks = enabled && !(filter.in || filter.state || filter.kind || filter.ownerId);
  const tasks = useQuery({ ...trpc.search.tasks.queryOptions({ q, projectId }), ...WHILE_TYPING, enabled: wantsTasks });
  return {
    list,
    hits: (enabled && list.data?.pages.flatMap(({ items }) => items)) || [],
    tasks: (wantsTasks && tasks.data) || { items: [], total: 0 },
    taskQuery: wantsTasks ? tasks : null,
  };
}

export const pathOfHit = ({ reviewId, threadId, isReplaced, version }: Hit) =>
  `/reviews/${reviewId}${threadId ? `#thread-${threadId}` : isReplaced ? `?version=${version}` : ""}`;

/** Drops tasks whose review is already a hit, because they have the same title. */
export function tasksBeside(hits: Hit[], tasks: TaskHit[]) {
  const shown = new Set(hits.map(({ taskId, threadId }) => !threadId && taskId));
  return tasks.filter(({ id }) => !shown.has(id));
}
