import { useQueryClient } from "@tanstack/react-query";
import { useConnection } from "@/components/platform/data/hooks";
import { type Outputs, trpc } from "@/components/platform/data/trpc";

export type VersionContent = Outputs["review"]["version"];

/** The options of every mutation on this page. */
export function useWriteOptions(id: string) {
  const queryClient = useQueryClient();
  const isOffline = useConnection() === "offline";
  return {
    // The socket brings the result, unless it is down. A refusal suggests that this tab is behind,
    // and after a lost answer only the review itself can tell what happened.
    onSettled(_result: unknown, error: { message: string } | null) {
      if (error || isOffline) void queryClient.invalidateQueries(trpc.review.get.queryFilter({ id }));
    },
  };
}
