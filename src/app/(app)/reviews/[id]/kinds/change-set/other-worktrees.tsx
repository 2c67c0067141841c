import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { GitBranch } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { type Outputs, trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { Row } from "@/components/platform/ui/settings";
import type { ReviewDetail } from "@/components/reviews/queries";

type Worktree = Outputs["changeSet"]["lacking"][number];

function ApplyDialog({ id, worktree, onClose }: { id: string; worktree: Worktree; onClose: () => void }) {
  const { id: worktreeId, branch } = worktree;
  const router = useRouter();
  const applying = useMutation(
    trpc.changeSet.bring.mutationOptions({
      onSuccess: ({ reviewId }) => (reviewId ? router.push(`/reviews/${reviewId}`) : onClose()),
    }),
  );
  return (
    <ConfirmDialog
      title={`Commit this to ${branch ?? "the detached HEAD"} too?`}
      action="Commit"
      variant="primary"
      mutation={applying}
      onConfirm={() => applying.mutate({ id, worktreeId, branch })}
      onClose={onClose}
    >
      The approved files are written in {worktree.worktree} and committed there. If that worktree has changed them, the
      merge opens as a new change set instead.
    </ConfirmDialog>
  );
}

type Props = { review: ReviewDetail; isOffline: boolean; obstacle: string | null };

export function OtherWorktrees({ review: { id, position }, isOffline, obstacle }: Props) {
  const [chosen, choose] = useState<Worktree | null>(null);
  const options = { enabled: !isOffline, placeholderData: keepPreviousData };
  const { data: worktrees = [] } = useQuery(trpc.changeSet.lacking.queryOptions({ id, position }, options));
  if (worktrees.length === 0) return null;
  return (
    <section aria-label="Other worktrees" className="divide-y rounded-lg border text-sm *:px-3 *:py-2">
      <h2 className="rounded-t-lg bg-subtle font-semibold">Worktrees without this commit</h2>
      {worktrees.map((worktree) => (
        <Row
          key={worktree.id}
          leading={<GitBranch className="text-faint" />}
          label={worktree.branch ?? "Detached HEAD"}
          description={worktree.worktree}
        >
          <Button size="sm" disabledReason={obstacle} onClick={() => choose(worktree)}>
            Apply to this worktree
          </Button>
        </Row>
      ))}
      {chosen && <ApplyDialog id={id} worktree={chosen} onClose={() => choose(null)} />}
    </section>
  );
}
