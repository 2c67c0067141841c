import { keepPreviousData, skipToken, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import { optionsOf } from "@/components/platform/data/queries";
import { trpc } from "@/components/platform/data/trpc";
import type { ReviewDetail } from "@/components/reviews/queries";
import { versionQueries } from "@/lib/app/page-queries";
import { currentVersion } from "@/lib/reviews/review";
import { KIND_VIEWS } from "../kinds";
import { useMayEdit } from "./use-edit-draft";
import { useView } from "./use-view";

/** Marks a version as seen once it is shown in a visible tab. */
function useMarkSeen({ id, seenVersion }: ReviewDetail, shown: number | undefined) {
  const queryClient = useQueryClient();
  const { mutate } = useMutation(trpc.review.markSeen.mutationOptions());
  const isNew = shown !== undefined && shown > (seenVersion ?? 0);
  useEffect(() => {
    if (!isNew) return;
    const mark = () => {
      if (document.hidden) return;
      mutate({ id, number: shown });
      queryClient.setQueryData(trpc.review.get.queryKey({ id }), (old) => old && { ...old, seenVersion: shown });
    };
    mark();
    document.addEventListener("visibilitychange", mark);
    return () => document.removeEventListener("visibilitychange", mark);
  }, [id, isNew, shown, mutate, queryClient]);
}

/**
 * The current view and its content. Switches to the diff since the last seen version on opening, and when a new version
 * arrives.
 */
export function useReading(review: ReviewDetail) {
  const { id, seenVersion } = review;
  const { changesInPlace } = KIND_VIEWS[review.kind];
  const latest = currentVersion(review).number;
  const [view, show] = useView(latest, useMayEdit(review));
  const [openedOn] = useState(latest);
  // A decision ends the announcement.
  const announcement = `${latest} ${review.state}`;
  const [announced, announce] = useState<string | null>(null);

  const turnToChanges = useEffectEvent((version: number) => {
    if (changesInPlace) return;
    const hasArrived = version > openedOn;
    if (!hasArrived && (location.search || !seenVersion || seenVersion >= version)) return;
    show({ version, from: Math.min(seenVersion || openedOn, version - 1), isEditing: view.isEditing }, "replaceState");
    announce(announcement);
    if (!view.isEditing) window.scrollTo(0, 0);
  });
  useLayoutEffect(() => turnToChanges(latest), [latest]);

  const version = versionQueries(id, view);
  const content = useQuery({
    ...optionsOf(version.content),
    ...(changesInPlace && { placeholderData: keepPreviousData }),
  });
  const diff = useQuery({ ...optionsOf(version.diff), enabled: !!view.from });
  const isErased = [view.version, view.from ?? 0].some((number) => review.versions[number - 1]?.erased);
  const load = isErased ? undefined : KIND_VIEWS[review.kind].load;
  const parts = useQuery({
    queryKey: ["kind", id, view.version, view.from],
    queryFn: load ? () => load(id, view) : skipToken,
    structuralSharing: false,
    // Do not cache the parts for longer than the data that `load` fetched for them.
    gcTime: 0,
  });
  const queries = [content, ...(view.from ? [diff] : []), ...(load ? [parts] : [])];
  const isLoaded = queries.every(({ data }) => data);
  useMarkSeen(review, isLoaded && !view.isEditing ? view.version : undefined);

  return {
    view,
    show,
    isLoaded,
    content: content.data,
    diff: diff.data,
    parts: load && parts.data,
    failed: queries.find(({ data, error, isPaused }) => !data && (error || isPaused)),
    /** Whether to tell the user that the latest version is new. */
    isAnnounced: announced === announcement,
    dismissAnnouncement: () => announce(null),
  };
}

export type Reading = ReturnType<typeof useReading>;
