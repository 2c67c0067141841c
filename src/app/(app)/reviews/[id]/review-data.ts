import { useQueryClient } from "@tanstack/react-query";
import { useConnection } from "@/components/platform/data/connection";
import { type Outputs, trpc } from "@/components/platform/data/trpc";

export type VersionContent = Outputs["review"]["version"];

/** The options of every mutation on this page. */
export function useWriteOptions(id: string) {
  const queryClient = useQueryClient();
  const isOffline = useConnection() === "offline";
  return {
    // The socket normally delivers the result. Refetch when it is down, or after an error: the tab may be out of date,
    // or the request may have succeeded with its response lost.
    onSettled(_result: unknown, error: { message: string } | null) {
      if (error || isOffline) void queryClient.invalidateQueries(trpc.review.get.queryFilter({ id }));
    },
  };
}
