import { Wrench } from "lucide-react";
import { messageDraftOf, useHandOver } from "@/components/harness/engineer/use-engineer";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { describeFinding, describeLocation, type Finding } from "@/lib/platform/validation/finding";
import { useStudio } from "../studio";

function messageFor(finding: Finding) {
  const { location, related = [] } = finding;
  const lines = [
    `Fix this ${describeFinding(finding)}`,
    location.quote && `It is about: ${location.quote}`,
    ...related.map((other) => `See also ${describeLocation(other)}`),
  ];
  return lines.filter(Boolean).join("\n");
}

/** If the message cannot be sent now, it is left as a draft in the chat, which shows why. */
export function FixThis({ finding }: { finding: Finding }) {
  const { id: projectId, role } = useCurrentProject();
  const worktreeId = useStudio().worktree.id;
  const { asking, showChat } = useHandOver(projectId, worktreeId);
  const [draft, setDraft] = useDraft(messageDraftOf(projectId));
  if (role === "viewer") return null;
  async function ask() {
    const text = messageFor(finding);
    const answer = await asking.mutateAsync({ projectId, worktreeId, text }).catch(showChat);
    if (!answer?.sent) setDraft(`${draft}\n\n${text}`.trim());
  }
  return (
    <Button size="sm" variant="ghost" icon={Wrench} className="-my-1 -mr-2" busy={asking.isPending} onClick={ask}>
      <span className="max-sm:sr-only">Fix this</span>
    </Button>
  );
}
