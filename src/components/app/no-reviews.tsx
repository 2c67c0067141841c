import { Eye, FolderPlus, Hourglass, Plus } from "lucide-react";
import { ConnectGuide } from "@/components/identity/project/connect-guide";
import { useMe } from "@/components/platform/data/hooks";
import { Button } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { mayReview } from "@/lib/identity/projects/roles";
import { useOpenOverlay } from "./shell/overlays";

/** The next step for someone who has no review at all, in one project or in any. */
export function NoReviews({ projectId }: { projectId?: string }) {
  const me = useMe();
  const projects = me.projects.filter(({ id }) => !projectId || id === projectId);
  const openOverlay = useOpenOverlay();
  if (projects.some(({ role }) => mayReview(role))) return <ConnectGuide projects={projects} />;
  if (projects.length > 0) {
    return (
      <EmptyState icon={Eye} title="No reviews yet">
        They appear here as your teammates' agents submit them. To connect your own, ask an owner to make you a
        reviewer.
      </EmptyState>
    );
  }
  if (me.holds.length > 0) {
    return (
      <EmptyState icon={Hourglass} title="Waiting for an owner">
        Your reviews appear here once an owner has confirmed who has access.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={FolderPlus}
      title="You are not in a project"
      action={
        <Button variant="primary" icon={Plus} onClick={() => openOverlay("newProject")}>
          Create a project
        </Button>
      }
    >
      Create one, or ask a teammate for an invitation link.
    </EmptyState>
  );
}
