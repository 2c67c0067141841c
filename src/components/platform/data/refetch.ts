// Refetches stale queries. A query has one request at a time and a pause between two, so a burst of updates costs two.
import type { Query, QueryCacheNotifyEvent } from "@tanstack/react-query";

const DEFAULT_PAUSE_MS = 100;

/** Marked since their last request went out. React Query's own flag is cleared by any answer, however old. */
const stale = new WeakSet<Query>();
const pausing = new WeakSet<Query>();

function refetchIfStale(query: Query) {
  if (!stale.has(query) || query.state.fetchStatus !== "idle") return;
  // An inactive query waits until a page uses it again.
  query.invalidate();
  if (!query.isActive() || pausing.has(query)) return;
  pausing.add(query);
  setTimeout(
    () => {
      pausing.delete(query);
      refetchIfStale(query);
    },
    Number(query.meta?.pauseMs ?? DEFAULT_PAUSE_MS),
  );
  // A failure is kept in the query's state.
  query.fetch().catch(() => {});
}

export function markStale(query: Query) {
  stale.add(query);
  // Later, so that updates that are applied together share one request.
  queueMicrotask(() => refetchIfStale(query));
}

/** A listener for the query cache. It keeps a query stale until a request that went out afterwards is answered. */
export function trackStaleness(event: QueryCacheNotifyEvent) {
  if (event.type !== "updated") return;
  const { query, action } = event;
  if (action.type === "fetch") {
    if (!action.meta?.fetchMore) stale.delete(query);
    // Loading the next page cancels a refetch, and leaves the earlier pages as they are.
    else if (query.state.isInvalidated) stale.add(query);
    return;
  }
  // The answer that is on its way would overwrite what has just been set.
  const isOvertaken = action.type === "success" && action.manual && query.state.fetchStatus !== "idle";
  if (action.type === "invalidate" || isOvertaken) stale.add(query);
  else if (stale.has(query)) markStale(query);
}
