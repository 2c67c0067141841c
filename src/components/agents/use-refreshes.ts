import { useQuery } from "@tanstack/react-query";
import { type Outputs, trpc } from "@/components/platform/data/trpc";

export type Refresh = Outputs["refresh"]["list"][number];

/** By session id. A session that began before its checkout was connected is absent. */
export const useRefreshes = (projectId: string) =>
  new Map(useQuery(trpc.refresh.list.queryOptions({ projectId })).data?.map((refresh) => [refresh.id, refresh]));

/** Whether the session is outdated in a way that no delivered reminder has fixed. */
export const needsRefresh = (refresh?: Refresh) =>
  Boolean(refresh?.need) && !(refresh?.need === "reminder" && refresh.deliveredAt);
