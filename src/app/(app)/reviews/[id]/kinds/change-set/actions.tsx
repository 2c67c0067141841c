import { useMutation } from "@tanstack/react-query";
import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { ReviseWithEngineer } from "@/components/harness/engineer/revise";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { projectPath } from "@/components/platform/navigation";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import type { ReviewDetail } from "@/components/reviews/queries";
import type { Origin } from "@/lib/harness/change-sets/change-set";
import { isFinished } from "@/lib/reviews/review";
import { useUnposted } from "../../decision/use-unposted";
import { useWriteOptions } from "../../review-data";

export function Actions({ review, worktreeId, origin }: { review: ReviewDetail; worktreeId: string; origin: Origin }) {
  const { id, digest, projectId, application } = review;
  const { mayWrite } = usePeople();
  const { obstacle } = useUnposted(review);
  const [isAsking, setAsking] = useState(false);
  const discarding = useMutation(trpc.changeSet.discard.mutationOptions(useWriteOptions(id)));
  if (!mayWrite || isFinished(review) || application?.state === "started") return null;
  return (
    <>
      <Button size="sm" variant="ghost" icon={Trash2} onClick={() => setAsking(true)}>
        Discard
      </Button>
      <div className="flex flex-wrap gap-2 max-sm:w-full max-sm:*:flex-auto">
        <ButtonLink
          size="sm"
          icon={Pencil}
          href={projectPath(projectId, `/harness/edit?at=${worktreeId}&revises=${id}`)}
        >
          Revise
        </ButtonLink>
        {origin !== "installer" && (
          <ReviseWithEngineer projectId={projectId} reviewId={id} worktreeId={worktreeId} obstacle={obstacle} />
        )}
      </div>
      {isAsking && (
        <ConfirmDialog
          title="Discard this change set?"
          action="Discard it"
          mutation={discarding}
          onConfirm={() => discarding.mutate({ id, digest })}
          onClose={() => setAsking(false)}
        >
          Nothing is written. It stays readable here, but can no longer be revised or applied.
        </ConfirmDialog>
      )}
    </>
  );
}
