import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { trpc } from "@/components/platform/data/trpc";
import type { ReviewDetail } from "@/components/reviews/queries";
import { NO_COMMIT } from "@/lib/reviews/code/address";

/** What each path of a version is at its commit, by the way it is written. Empty for as long as that is unknown. */
export function usePaths({ id, versions }: ReviewDetail, number: number) {
  const enabled = !!versions[number - 1]?.base;
  const { data } = useQuery(trpc.plan.paths.queryOptions({ id, number }, { enabled }));
  const paths = useMemo(
    () => new Map(data?.state === "known" ? data.paths.map((each) => [each.written, each]) : []),
    [data],
  );
  const reason = enabled ? data?.state === "unavailable" && data.reason : NO_COMMIT;
  return { paths, reason };
}
