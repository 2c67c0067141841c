"use client";

import { QueryClientProvider, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { cleanDraftsAfterErasures } from "@/components/platform/data/clean-drafts";
import { optionsOf, pagedOptionsOf } from "@/components/platform/data/queries";
import { queryClient } from "@/components/platform/data/trpc";
import { allowTranslation } from "@/components/platform/ui/translation";
import { useHydrated } from "@/components/platform/ui/use-route-id";
import { shellQueries } from "@/lib/app/page-queries";
import type { FirstQuery } from "@/server/app/api/router-type";
import { forgetWhatIsLost } from "./forget";
import { startLive } from "./live";
import { watchCache } from "./updates";

function takeFirstData() {
  // The element stays: this can run in the middle of hydration, which would lose its place if a node went missing.
  const element = document.getElementById("first-data");
  const queries: FirstQuery[] = JSON.parse(element?.textContent ?? "[]");
  for (const query of queries) {
    const { data, isPaged } = query;
    if (isPaged) queryClient.setQueryData(pagedOptionsOf(query).queryKey, { pages: [data], pageParams: [null] });
    else queryClient.setQueryData<unknown>(optionsOf(query).queryKey, data);
  }
}

if (typeof document !== "undefined") {
  takeFirstData();
  allowTranslation();
}

/** For pages that strangers see: no account and no socket. */
export function QueryProvider({ children }: { children: ReactNode }) {
  return <QueryClientProvider client={queryClient}>{children}</QueryClientProvider>;
}

/** For signed-in pages. The exported HTML holds only `fallback`; below this, `useMe()` always has its answer. */
export function DataProvider({ fallback, children }: { fallback?: ReactNode; children: ReactNode }) {
  const hydrated = useHydrated();
  const { data } = useQuery(
    { ...optionsOf(shellQueries().me), enabled: hydrated, notifyOnChangeProps: ["data"] },
    queryClient,
  );
  const isReady = hydrated && data !== undefined;
  useEffect(watchCache, []);
  useEffect(() => void (isReady && startLive()), [isReady]);
  useEffect(forgetWhatIsLost, []);
  useEffect(() => data && cleanDraftsAfterErasures(data), [data]);
  return <QueryProvider>{isReady ? children : fallback}</QueryProvider>;
}
