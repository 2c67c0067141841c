// Scans are not in a project's log, so each worktree has a revision of its own in place of a cursor.

import { invalidate, type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";
import { withDelta } from "@/lib/harness/delta";
import { type EngineerUpdate, withChange } from "@/lib/harness/engineer/engineer";
import type { ScanUpdate } from "@/lib/harness/scan-upload";

export const readWorkbenchAgain = (projectId?: string) =>
  invalidate(trpc.workbench.get.queryFilter(projectId ? { projectId } : undefined));

export function readCheckoutsAgain(projectId?: string) {
  void readWorkbenchAgain(projectId);
  return invalidate(trpc.checkout.list.queryFilter(projectId ? { projectId } : undefined));
}

export function applyScanNews({ projectId, worktreeId, revision, scannedAt, delta }: ScanUpdate) {
  const key = trpc.harness.get.queryKey({ worktreeId });
  const scan = queryClient.getQueryData(key);
  if (scan && delta && scan.revision === revision - 1) queryClient.setQueryData(key, withDelta(scan, revision, delta));
  else if (scan?.revision !== revision) void invalidate({ queryKey: key });
  if (!delta || delta.summary) void invalidate(trpc.setup.get.queryFilter({ projectId }));
  void invalidate(trpc.harness.search.queryFilter({ worktreeId }));
  queryClient.setQueryData(trpc.checkout.list.queryKey({ projectId }), (checkouts) =>
    checkouts?.map((checkout) => ({
      ...checkout,
      worktrees: checkout.worktrees.map((each) => (each.id === worktreeId ? { ...each, revision, scannedAt } : each)),
    })),
  );
}

export function readRefreshesAgain(projectId?: string) {
  const input = projectId ? { projectId } : undefined;
  void invalidate(trpc.refresh.list.queryFilter(input));
  void invalidate(trpc.engineer.isOutdated.queryFilter(input));
}

/** For all that is pushed without a cursor, and so may have been missed. */
export function catchUpOnHarnesses() {
  void readCheckoutsAgain();
  readRefreshesAgain();
  void invalidate(trpc.engineer.get.queryFilter());
}

export function applyEngineerNews({ projectId, from, change }: EngineerUpdate) {
  const queryKey = trpc.engineer.get.queryKey({ projectId });
  const { data: chat, fetchStatus } = queryClient.getQueryState<Outputs["engineer"]["get"]>(queryKey) ?? {};
  if (chat?.revision === from && change && fetchStatus === "idle")
    queryClient.setQueryData(queryKey, withChange(chat, change));
  else void invalidate({ queryKey });
}
