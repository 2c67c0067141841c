import { useQueryClient } from "@tanstack/react-query";
import { trpc } from "@/components/platform/data/trpc";

/**
 * Return this from a mutation's `onSuccess` to keep it pending until the account is refetched, even if the socket is
 * down.
 */
export function useRefreshMe() {
  const queryClient = useQueryClient();
  return () => queryClient.invalidateQueries(trpc.account.me.queryFilter());
}
