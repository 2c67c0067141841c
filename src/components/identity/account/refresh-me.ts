import { useQueryClient } from "@tanstack/react-query";
import { trpc } from "@/components/platform/data/trpc";

/** For a mutation's `onSuccess`: it stays pending until the page shows its result, even with the socket down. */
export function useRefreshMe() {
  const queryClient = useQueryClient();
  return () => queryClient.invalidateQueries(trpc.account.me.queryFilter());
}
