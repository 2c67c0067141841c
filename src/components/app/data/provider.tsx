"use client";

import { QueryClientProvider, useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { cleanDraftsAfterErasures } from "@/components/platform/data/clean-drafts";
import { forgetWhatIsLost } from "@/components/platform/data/forget";
import { queryClient, trpc } from "@/components/platform/data/trpc";
import { useHydrated } from "@/components/platform/ui/use-route-id";
import type { FirstQuery } from "@/server/app/api/router-type";
import { startLive } from "./live";

function takeFirstData() {
  // The element stays: this can run in the middle of hydration, which would lose its place if a node went missing.
  const element = document.getElementById("first-data");
  const queries: FirstQuery[] = JSON.parse(element?.textContent ?? "[]");
  for (const { path, input, paged, data } of queries) {
    const key = [path.split("."), { ...(input && { input }), type: paged ? "infinite" : "query" }];
    queryClient.setQueryData(key, paged ? { pages: [data], pageParams: [null] } : data);
  }
}

if (typeof document !== "undefined") takeFirstData();

/** For pages that strangers see: no account and no socket. */
export function QueryProvider({ children }: { children: ReactNode }) {
  return <QueryClientProvider client={queryClient}>{children}</QueryClientProvider>;
}

/** For signed-in pages. The exported HTML holds only `fallback`; below this, `useMe()` always has its answer. */
export function DataProvider({ fallback, children }: { fallback?: ReactNode; children: ReactNode }) {
  const hydrated = useHydrated();
  const { data } = useQuery(
    { ...trpc.account.me.queryOptions(), enabled: hydrated, notifyOnChangeProps: ["data"] },
    queryClient,
  );
  const isReady = hydrated && data !== undefined;
  useEffect(() => (isReady ? startLive() : undefined), [isReady]);
  useEffect(forgetWhatIsLost, []);
  useEffect(() => data && cleanDraftsAfterErasures(data), [data]);
  return <QueryProvider>{isReady ? children : fallback}</QueryProvider>;
}
