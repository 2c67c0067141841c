import { Archive, CircleX, type LucideIcon } from "lucide-react";
import { useState } from "react";
import { isTerminal, type Status } from "@/lib/platform/workflow/lifecycle";
import { type Column, columnAfter, STATUS_LABELS } from "@/lib/tasks/board";
import { legalMoves } from "@/lib/tasks/moves";
import { isFinished } from "@/lib/tasks/task";
import { type Movable, type Move, MoveDialog, needsDialog, STOPS } from "./move-dialog";
import { COLUMN_LOOKS } from "./task-status";
import { useChange } from "./use-change";

export interface Choice {
  label: string;
  icon: LucideIcon;
  /** The column that the task moves to. */
  column: Column;
  isFinal: boolean;
  begin: () => void;
}

/** What a person can do to a task's status now. `dialog` asks for what the chosen move needs, and must be rendered. */
export function useMoves(task: Movable, onEnd?: () => void) {
  const { id, revision, resumeTo } = task;
  const [asked, setAsked] = useState<Move>();
  const change = useChange(id);
  const run = (call: Parameters<typeof change.mutate>[0]) => change.mutate(call, { onSuccess: onEnd });
  function choiceOf(to: Status): Choice {
    const column = columnAfter(task, to);
    return {
      label: STOPS[to] ? `${STOPS[to]}…` : `${resumeTo ? "Resume at " : ""}${STATUS_LABELS[to]}`,
      icon: to === "failed" ? CircleX : COLUMN_LOOKS[column].icon,
      column,
      isFinal: isTerminal(to),
      begin: () =>
        needsDialog(task, to) ? setAsked({ to, revision }) : run(({ move }) => move.mutate({ id, revision, to })),
    };
  }
  const archiving: Choice = {
    label: "Archive",
    icon: Archive,
    column: "closed",
    isFinal: false,
    begin: () => run(({ archive }) => archive.mutate({ id, revision })),
  };
  return {
    moves: legalMoves(task).map(choiceOf),
    archiving: isFinished(task) || task.review ? undefined : archiving,
    change,
    dialog: asked && <MoveDialog task={task} move={asked} onClose={() => [setAsked(undefined), onEnd?.()]} />,
  };
}
