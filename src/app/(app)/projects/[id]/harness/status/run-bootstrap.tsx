import { useHandOver } from "@/components/harness/engineer/use-engineer";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useMe } from "@/components/platform/data/hooks";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Row } from "@/components/platform/ui/settings";
import { unwrittenIn } from "@/lib/harness/fixed/bootstrap";
import { useStudio } from "../studio";

export function RunBootstrap() {
  const { id: projectId } = useCurrentProject();
  const { user } = useMe();
  const { summary, checkout, worktree } = useStudio();
  const { asking } = useHandOver(projectId, worktree.id);
  if (unwrittenIn(summary.bootstrap).length === 0) return null;
  const obstacle =
    (summary.bootstrap.status === "not_ready" && "Apply the fixed harness update first.") ||
    (checkout.ownerId !== user.id && "It reads the source, so only this checkout’s owner can run it.") ||
    (!checkout.online && "This checkout is offline.");
  return (
    <div className="flex flex-col gap-3">
      <Row label="Write what is missing" description="The Harness Engineer reads the tracked source, and proposes it.">
        <Button
          size="sm"
          busy={asking.isPending}
          disabledReason={obstacle}
          onClick={() => asking.mutate({ projectId, worktreeId: worktree.id, about: { kind: "bootstrap" } })}
        >
          Run bootstrap
        </Button>
      </Row>
      <ErrorNotice error={asking.error} />
    </div>
  );
}
