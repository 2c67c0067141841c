import clsx from "clsx";
import { type KeyboardEvent, useEffect, useState } from "react";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { Dialog } from "@/components/platform/ui/dialog";
import { Field } from "@/components/platform/ui/field";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { AssigneeSelect } from "@/components/tasks/fields";
import { useMoves } from "@/components/tasks/use-moves";
import { COLUMN_LABELS, type Column } from "@/lib/tasks/board";
import { isMirrored } from "@/lib/tasks/mirror";
import type { TaskSummary } from "@/lib/tasks/task";

function stepByArrow({ key, currentTarget }: KeyboardEvent) {
  const next = { ArrowDown: currentTarget.nextElementSibling, ArrowUp: currentTarget.previousElementSibling }[key];
  (next as HTMLElement | null)?.focus();
}

type MoveSheetProps = {
  task: TaskSummary;
  /** The column that it was dropped on. */
  to?: Column;
  onClose: () => void;
};

/** Lists a task's moves. If a drop allows only one move, makes it at once and opens only to show an error. */
export default function MoveSheet({ task, to, onClose }: MoveSheetProps) {
  const { moves, archiving, change, dialog } = useMoves(task, onClose);
  const choices = [...moves, ...(archiving ? [archiving] : [])].filter(({ column }) => !to || column === to);
  const [only] = useState(to && choices.length === 1 ? choices[0] : undefined);
  useEffect(() => only?.begin(), [only]);
  if (dialog || (only && !change.error)) return dialog;
  return (
    <Dialog title="Move the task" description={task.title} onClose={onClose}>
      <div className="flex flex-col gap-3">
        <ErrorNotice error={change.error} />
        {isMirrored(task) && <Notice>This task mirrors a Dev Flow file, so only its agent can advance it.</Notice>}
        {task.review && (
          <Notice
            action={
              <ButtonLink size="sm" href={`/reviews/${task.review.id}`}>
                Open the review
              </ButtonLink>
            }
          >
            This task moves when its review is decided.
          </Notice>
        )}
        <div className="-mx-3 flex flex-col empty:hidden">
          {choices.map(({ label, icon, column, isFinal, begin }) => (
            <Button
              key={label}
              data-autofocus
              variant="ghost"
              icon={icon}
              className={clsx("justify-start! gap-2!", isFinal ? "text-danger!" : "text-ink!")}
              onClick={() => change.isPending || begin()}
              onKeyDown={stepByArrow}
            >
              {label}
              <span className="ml-auto font-normal text-faint text-xs">{COLUMN_LABELS[column]}</span>
            </Button>
          ))}
        </div>
        {!to && (
          <Field label="Assignee">
            <AssigneeSelect
              actsAtOnce
              value={task.assigneeId}
              onChange={(assigneeId) => change.mutate(({ assign }) => assign.mutate({ id: task.id, assigneeId }))}
            />
          </Field>
        )}
      </div>
    </Dialog>
  );
}
