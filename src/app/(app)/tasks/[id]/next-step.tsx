import { Button, ButtonLink } from "@/components/platform/ui/button";
import { ErrorNotice } from "@/components/platform/ui/notice";
import type { TaskDetail } from "@/components/tasks/task-detail";
import { useChange } from "@/components/tasks/use-change";
import { isMirrored } from "@/lib/tasks/mirror";
import { awaitedReviewId, phaseOf, situationOf } from "@/lib/tasks/situation";
import { AskForResult } from "./ask-for-result";
import { CommandHint } from "./part";
import { SendToAgent } from "./send-to-agent";

function Undo({
  task: { id, revision },
  verb,
  label,
}: {
  task: TaskDetail;
  verb: "resume" | "restore";
  label: string;
}) {
  const change = useChange(id);
  return (
    <>
      <Button busy={change.isPending} onClick={() => change.mutate((verbs) => verbs[verb].mutate({ id, revision }))}>
        {label}
      </Button>
      <ErrorNotice error={change.error} />
    </>
  );
}

/** What the reader can do to move the task on. */
export function NextStep({ task, mayChange }: { task: TaskDetail; mayChange: boolean }) {
  const situation = situationOf(task);
  const reviewId = awaitedReviewId(task);
  if (situation === "archived") return mayChange && <Undo task={task} verb="restore" label="Restore" />;
  if (task.resumeTo && !task.archival)
    return mayChange && !isMirrored(task) && <Undo task={task} verb="resume" label="Resume" />;
  if (reviewId && phaseOf(task) === "review") {
    return (
      <ButtonLink variant="primary" href={`/reviews/${reviewId}`}>
        Open the review
      </ButtonLink>
    );
  }
  if (isMirrored(task)) return null;
  if (situation === "todo" || situation === "planning") {
    return (
      <>
        {mayChange && situation === "todo" && <SendToAgent task={task} />}
        <CommandHint command={`countersign plan submit plan.md --task ${task.id}`}>
          Name “task #{task.number}” in a prompt, and the agent’s plan joins it. Or submit a plan from a checkout:
        </CommandHint>
      </>
    );
  }
  const isUnderway = situation === "result_needed" || phaseOf(task) === "work";
  return isUnderway && task.approval?.review && <AskForResult task={task} isNeeded={situation === "result_needed"} />;
}
