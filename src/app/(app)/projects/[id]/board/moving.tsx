import clsx from "clsx";
import { Ellipsis } from "lucide-react";
import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { dialogOnDemand } from "@/components/platform/ui/on-demand";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import type { Lane } from "@/lib/tasks/live-board";
import type { Phase } from "@/lib/tasks/situation";
import { isClosed, isMerged, type TaskSummary } from "@/lib/tasks/task";

const MoveSheet = dialogOnDemand(() => import("./move-sheet"));

type Request = { task: TaskSummary; to?: Phase };

const canMove = (task: TaskSummary) => !isClosed(task) || isMerged(task);

/** Null for a viewer. */
export const AskToMove = createContext<((request: Request) => void) | null>(null);

/** One sheet for the whole board, so that a card carries only a button. */
export function Moving({ lanes, children }: { lanes: Lane[]; children: ReactNode }) {
  const { mayWrite } = usePeople();
  const [request, setRequest] = useState<Request & { isOver?: boolean }>();
  const find = (id?: string) => lanes.flatMap(({ items }) => items).find((task) => task.id === id);
  const task = request && (find(request.task.id) ?? request.task);
  function askForFocused() {
    const focused = find((document.activeElement as HTMLElement).dataset.row);
    if (focused && canMove(focused)) setRequest({ task: focused });
  }
  useShortcut("m", askForFocused, mayWrite);
  // A moved card remounts in its new column, so give it the focus again.
  useEffect(() => {
    if (!request?.isOver || request.to || !task) return;
    if (document.activeElement === document.body)
      document.querySelector<HTMLElement>(`[data-row="${task.id}"]`)?.focus({ preventScroll: true });
  }, [request, task]);
  return (
    <AskToMove value={mayWrite ? setRequest : null}>
      {children}
      {task && !request.isOver && (
        <MoveSheet
          // The same card can be moved again while its last drop is still pending.
          key={`${task.id} ${request.to}`}
          task={task}
          to={request.to}
          onClose={() => setRequest({ ...request, isOver: true })}
        />
      )}
    </AskToMove>
  );
}

/** With a mouse, shows only while the parent `group` is hovered or focused. */
export function MoveButton({ task, className }: { task: TaskSummary; className: string }) {
  const ask = use(AskToMove);
  if (!ask || !canMove(task)) return null;
  return (
    <button
      type="button"
      aria-label={`Move ${task.title}`}
      title="Move or assign (M)"
      className={clsx(
        "flex size-6 touch:size-11 items-center justify-center rounded-md text-muted opacity-0 touch:opacity-100 hover:bg-hover group-focus-within:opacity-100 group-hover:opacity-100",
        className,
      )}
      onClick={() => ask({ task })}
    >
      <Ellipsis />
    </button>
  );
}
