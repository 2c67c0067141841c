import { type InfiniteData, useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { addPatches, type PatchContext } from "@/components/app/data/patch";
import { api, type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";
import type { AuditFilter } from "./filter";

type AuditPage = Outputs["audit"]["list"] & { heardTo?: number };

/** Changes carry rows, not events, so this only notes how far the log goes. An open page then asks for the rest. */
function patchAudit(list: InfiniteData<AuditPage>, { input, change }: PatchContext<{ projectId: string }>) {
  const [first, ...rest] = list.pages;
  if (input.projectId !== change.projectId || !first || change.to <= (first.heardTo ?? first.readTo)) return list;
  return { ...list, pages: [{ ...first, heardTo: change.to }, ...rest] };
}

addPatches({ "audit.list": patchAudit });

/** Fetches the entries after `after` and prepends them to the first page. */
async function readNewer(filter: AuditFilter, after: number) {
  const { items, nextCursor, readTo } = await api.audit.list.query({ ...filter, after });
  const queryKey = trpc.audit.list.infiniteQueryKey(filter);
  queryClient.setQueryData(queryKey, (list) => {
    const [first, ...rest] = list?.pages ?? [];
    if (!list || first?.readTo !== after) return list;
    // More than a page is new, so keeping the old pages would leave a gap.
    if (nextCursor !== null) return { pages: [{ ...first, items, nextCursor, readTo }], pageParams: [null] };
    return { ...list, pages: [{ ...first, readTo, items: [...items, ...first.items] }, ...rest] };
  });
}

/** The log, kept current: the socket says how far it goes, and one request at a time brings only what is new. */
export function useAudit(filter: AuditFilter) {
  const list = useInfiniteQuery(
    trpc.audit.list.infiniteQueryOptions(filter, { getNextPageParam: (page) => page.nextCursor }),
  );
  const { readTo = 0, heardTo = 0 }: Partial<AuditPage> = list.data?.pages[0] ?? {};
  const [isReading, setIsReading] = useState(false);
  const isDue = heardTo > readTo && !isReading && !list.isFetching && !list.isError;
  const catchUp = useEffectEvent(async () => {
    setIsReading(true);
    await readNewer(filter, readTo).catch(() => list.refetch());
    setIsReading(false);
  });
  useEffect(() => void (isDue && catchUp()), [isDue]);
  const entries = useMemo(() => list.data?.pages.flatMap(({ items }) => items) ?? [], [list.data]);
  return { list, entries };
}
