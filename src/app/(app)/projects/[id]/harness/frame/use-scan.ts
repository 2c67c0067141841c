import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import { useMemo, useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useMe } from "@/components/platform/data/hooks";
import { optionsOf } from "@/components/platform/data/queries";
import { checkoutQueries, scanQueries } from "@/lib/app/page-queries";
import type { StoredScan } from "@/lib/harness/delta";
import { findingsOf } from "@/lib/harness/findings";
import { firstWorktreeFor } from "@/lib/repositories/choose";
import type { Studio } from "../studio";

/** The worktree in the URL, or else the first one. The default does not change when other checkouts come online. */
function useChoice() {
  const { id: projectId } = useCurrentProject();
  const { user } = useMe();
  const list = useQuery(optionsOf(checkoutQueries(projectId).checkouts));
  const checkouts = list.data ?? [];
  const [openedOn, setOpenedOn] = useState<string>();
  const at = useSearchParams().get("at");
  const all = checkouts.flatMap(({ worktrees }) => worktrees);
  const first = all.find(({ id }) => id === openedOn) ?? firstWorktreeFor(user.id, checkouts);
  if (first?.id !== openedOn) setOpenedOn(first?.id);
  const worktree = at ? all.find(({ id }) => id === at) : first;
  return {
    list,
    checkouts,
    worktree,
    checkout: checkouts.find(({ worktrees }) => worktree && worktrees.includes(worktree)),
  };
}

/** Comparing thousands of files would cost more than it saves. */
const keepSameRevision = (known: unknown, fetched: unknown) =>
  (known as StoredScan | undefined)?.revision === (fetched as StoredScan).revision ? known : fetched;

export function useScan() {
  const { list, checkouts, checkout, worktree } = useChoice();
  const scan = useQuery({
    ...optionsOf(scanQueries(worktree?.id ?? "").scan),
    enabled: Boolean(worktree),
    structuralSharing: keepSameRevision,
  });

  const studio = useMemo((): Studio | null => {
    const { files, summary } = scan.data ?? {};
    if (!files || !summary || !checkout || !worktree) return null;
    // Use the server's drift findings, which also take other checkouts into account.
    const own = summary.findings.filter(({ rule }) => rule !== "harness.drift");
    const findings = findingsOf({ files, summary: { ...summary, findings: [...own, ...worktree.findings] } });
    return { files, summary, findings, checkouts, checkout, worktree };
  }, [scan.data, checkouts, checkout, worktree]);
  return {
    studio,
    checkouts,
    checkout,
    worktree,
    isLoading: list.isPending || scan.isLoading,
    error: list.error ?? scan.error,
  };
}
