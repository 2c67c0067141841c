import { Pencil } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ButtonLink } from "@/components/platform/ui/button";
import { refusalAt } from "@/lib/harness/change-sets/paths";
import type { HarnessFile } from "@/lib/harness/report";
import { mayReview } from "@/lib/identity/projects/roles";
import { useStudio, useStudioUrls } from "../studio";

/** Edits go to the worktree in the URL, or else to the open VCM task's worktree, where its agents work. */
export function EditButton({ file: { path, aliases, obstacle, kind } }: { file: HarnessFile }) {
  const { role } = useCurrentProject();
  const { summary, checkout, worktree } = useStudio();
  const { to } = useStudioUrls();
  const ofTask = checkout.worktrees.find((each) => summary.vcm?.tasks.some((task) => task.worktree === each.path));
  const at = useSearchParams().get("at") ?? (ofTask ?? worktree).id;
  const isEditable = !obstacle && kind !== "manifest" && [path, ...aliases].some((each) => !refusalAt(each));
  return (
    mayReview(role) &&
    isEditable && (
      <ButtonLink icon={Pencil} href={to("/edit", { path, at })}>
        Edit
      </ButtonLink>
    )
  );
}
