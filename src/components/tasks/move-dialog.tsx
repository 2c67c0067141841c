import { useState } from "react";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Field, Textarea } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { linesOf } from "@/lib/platform/text/lines-of";
import { isTerminal, needsApproval, type Status } from "@/lib/platform/workflow/lifecycle";
import { STATUS_LABELS } from "@/lib/tasks/board";
import { isMirrored } from "@/lib/tasks/mirror";
import type { TaskInfo } from "@/lib/tasks/task";
import { useChange } from "./use-change";

/** An imported file may hold the question that a move needs. */
type Movable = TaskInfo & { imported?: boolean };

/** `revision` is the one that the person saw when they chose the move. */
export type Move = { to: Status; revision: number };

const STOPS: Partial<Record<Status, string>> = {
  blocked: "Block task",
  cancelled: "Cancel task",
  failed: "Mark as failed",
};

const STEPS: Partial<Record<Status, string>> = {
  intaking: "Start over",
  awaiting_intake_decision: "Ask about the request",
  discovering: "Explore the code",
  awaiting_shape_decision: "Ask about the approach",
  awaiting_profile_choice: "Ask how much to plan",
  planning: "Move to planning",
  awaiting_approval: "Ask for approval",
};

export function actionOf({ status, resumeTo }: TaskInfo, to: Status) {
  if (to === resumeTo) return "Resume";
  if (status === "new" && to === "intaking") return "Start planning";
  return STOPS[to] ?? STEPS[to] ?? `Move to ${STATUS_LABELS[to]}`;
}

const STOPS_AGENTS = "Any agent that is on it, and has Countersign’s hooks, is stopped.";

const asksQuestion = ({ resumeTo }: TaskInfo, to: Status) =>
  !resumeTo && (to === "awaiting_intake_decision" || to === "awaiting_shape_decision");

function consequenceOf(task: TaskInfo, to: Status) {
  const { review, approval, resumeTo } = task;
  const inFile = isMirrored(task) && "It goes into the task’s file, and takes effect when the agent next loads that.";
  if (to === "blocked")
    return inFile
      ? `${inFile} Only the agent can resume it.`
      : `It stays blocked until somebody resumes it. ${STOPS_AGENTS}`;
  if (to === resumeTo) return undefined;
  const voids = approval && !isTerminal(to) && !needsApproval(to);
  const consequences = [
    isTerminal(to) && "This is final: the task cannot be moved again.",
    inFile,
    review && "Its pending review will be withdrawn.",
    voids && "This cancels the task's approval and its check results.",
    (voids || isTerminal(to)) && STOPS_AGENTS,
  ];
  return consequences.filter(Boolean).join(" ") || undefined;
}

export const needsDialog = (task: TaskInfo, to: Status) => asksQuestion(task, to) || !!consequenceOf(task, to);

export function MoveDialog({ task, move, onClose }: { task: Movable; move: Move; onClose: () => void }) {
  const { id } = task;
  const { to } = move;
  const [text, setText] = useDraft(`task-move:${id}:${to}`);
  const [options, setOptions] = useDraft(`task-move-options:${id}:${to}`);
  const [revision, setRevision] = useState(move.revision);
  const change = useChange(id);
  const asks = asksQuestion(task, to);
  const action = actionOf(task, to);
  // After an error the user has seen the task's current state, so retry with its current revision.
  if (change.isError && revision !== task.revision) setRevision(task.revision);
  function submit() {
    const said = text.trim() || undefined;
    const question = said && { question: said, options: linesOf(options).map((label) => ({ label })) };
    const words = asks ? { question: question || undefined } : { reason: said };
    change.mutate(({ move }) => move.mutate({ id, revision, to, ...words }), {
      onSuccess() {
        setText("");
        setOptions("");
        onClose();
      },
    });
  }
  return (
    <Dialog title={action} description={consequenceOf(task, to)} onClose={onClose}>
      <Form onSubmit={submit}>
        {(asks || to in STOPS) && (
          <Field label={asks ? "Question" : "Reason"} hint={asks && "It goes to the reviewers’ inbox."}>
            <Textarea
              data-autofocus
              required={to === "blocked" || (asks && !task.imported)}
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
          </Field>
        )}
        {asks && (
          <Field label="Answers to choose from" hint="One on each line, or none.">
            <Textarea value={options} onChange={({ target }) => setOptions(target.value)} />
          </Field>
        )}
        <ErrorNotice error={change.error} />
        <DialogActions>
          <Button onClick={onClose}>Back</Button>
          <Button type="submit" variant={isTerminal(to) ? "danger" : "primary"} busy={change.isPending}>
            {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
