import { trpc } from "@/components/platform/data/trpc";
import type { View } from "../../reading/use-view";

export const changeSetQuery = (id: string, { version: number, from }: View) =>
  trpc.changeSet.get.queryOptions({ id, number, ...(from && { from }) }, { structuralSharing: false });
