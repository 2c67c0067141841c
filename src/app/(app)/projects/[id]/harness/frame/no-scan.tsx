import { FolderGit2, FolderX, ScanSearch } from "lucide-react";
import { JoinCommands } from "@/components/identity/project/commands";
import { useServerAddress } from "@/components/identity/project/connect-guide";
import { ButtonLink } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Skeleton } from "@/components/platform/ui/skeleton";
import { useStudioUrls } from "../studio";
import type { useScan } from "./use-scan";

export function NoScan({ checkouts, checkout, worktree, isLoading, error }: ReturnType<typeof useScan>) {
  const { to } = useStudioUrls();
  const server = useServerAddress();
  if (error) return <ErrorNotice error={error} />;
  if (isLoading) return <Skeleton className="h-40" />;
  if (worktree) {
    const waiting = checkout?.online ? "It appears here by itself." : "Its checkout is offline. Start an agent there.";
    return (
      <EmptyState icon={ScanSearch} title={worktree.failure ? "The scan failed" : "Waiting for the first scan"}>
        {worktree.failure ?? waiting}
      </EmptyState>
    );
  }
  if (checkouts.some(({ worktrees }) => worktrees.length > 0)) {
    return (
      <EmptyState
        icon={FolderX}
        title="This worktree is gone"
        action={<ButtonLink href={to("", { at: null })}>Open another</ButtonLink>}
      >
        It was removed, or its checkout was removed from the project.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={FolderGit2}
      title="Connect a checkout to see its harness"
      action={<JoinCommands server={server} />}
    >
      The harness is what steers your agents: instructions, agents, skills and hooks. Only those files are read, and
      their secrets are masked.
    </EmptyState>
  );
}
