import { type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";

export type DraftView = Outputs["issue"]["get"];

export const draftsQuery = (projectId: string) => trpc.issue.list.queryOptions({ projectId });

/** Return this from a mutation's callback to keep it pending until the draft is refetched. */
export const invalidateDraft = (id: string) => queryClient.invalidateQueries(trpc.issue.get.queryFilter({ id }));
