// Scans are not in a project's log, so each worktree has a revision of its own in place of a cursor.
import type { QueryFilters } from "@tanstack/react-query";
import type { ScanNews } from "@/lib/checkout/checkout";
import { withDelta } from "@/lib/harness/delta";
import { queryClient, trpc } from "./trpc";

/** An answer that is on its way may be older than the news, so it is dropped. */
async function readAgain(filter: QueryFilters) {
  await queryClient.cancelQueries(filter);
  await queryClient.invalidateQueries(filter);
}

export const readCheckoutsAgain = (projectId?: string) =>
  readAgain(trpc.checkout.list.queryFilter(projectId ? { projectId } : undefined));

export function applyScanNews({ projectId, worktreeId, revision, scannedAt, delta }: ScanNews) {
  const key = trpc.harness.get.queryKey({ worktreeId });
  const scan = queryClient.getQueryData(key);
  if (scan && delta && scan.revision === revision - 1) queryClient.setQueryData(key, withDelta(scan, revision, delta));
  else if (scan?.revision !== revision) void readAgain({ queryKey: key });
  void queryClient.invalidateQueries(trpc.harness.search.queryFilter({ worktreeId }));
  queryClient.setQueryData(trpc.checkout.list.queryKey({ projectId }), (checkouts) =>
    checkouts?.map((checkout) => ({
      ...checkout,
      worktrees: checkout.worktrees.map((each) => (each.id === worktreeId ? { ...each, revision, scannedAt } : each)),
    })),
  );
}
