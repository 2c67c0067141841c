// A draft's findings are worked out when it is read, so a change to it means reading it again.
import type { PatchContext } from "@/components/app/data/patch";
import { queryClient, trpc } from "@/components/platform/data/trpc";

export function followDraft(known: unknown, { input, change }: PatchContext<{ id: string }>) {
  if (change.issuesOf.includes(input.id) || change.reviews.some(({ id }) => id === input.id))
    void queryClient.invalidateQueries(trpc.issue.get.queryFilter(input));
  return known;
}

export function followDrafts(known: unknown, { input, change }: PatchContext<{ projectId: string }>) {
  const isChanged = change.issuesOf.length > 0 || change.reviews.some(({ kind }) => kind === "issue_draft");
  if (isChanged && change.projectId === input.projectId)
    void queryClient.invalidateQueries(trpc.issue.list.queryFilter(input));
  return known;
}
