import { type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";

export type DraftView = Outputs["issue"]["get"];

export const draftQuery = (id: string) => trpc.issue.get.queryOptions({ id });
export const draftsQuery = (projectId: string) => trpc.issue.list.queryOptions({ projectId });

/** A mutation that ends with this stays busy until its result is on the screen. */
export const readDraftAgain = (id: string) => queryClient.invalidateQueries(trpc.issue.get.queryFilter({ id }));
