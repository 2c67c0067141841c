import clsx from "clsx";
import { useSearchParams } from "next/navigation";
import { type ComponentProps, type KeyboardEvent, memo, use, useState } from "react";
import { TONE_TEXT } from "@/components/platform/ui/tone";
import { setUrlFilter } from "@/components/reviews/list/url-filters";
import { COLUMN_LOOKS } from "@/components/tasks/task-status";
import { COLUMN_LABELS, COLUMNS, type Column, columnAfter, columnOf } from "@/lib/tasks/board";
import type { BoardInput } from "@/lib/tasks/board-address";
import type { Lane } from "@/lib/tasks/live-board";
import { legalMoves } from "@/lib/tasks/moves";
import type { TaskSummary } from "@/lib/tasks/task";
import { Card } from "./card";
import { More } from "./more";
import { AskToMove } from "./moving";

const COLUMN_HINTS: Record<Column, string> = {
  backlog: "Not started yet",
  shaping: "An agent is working out its plan",
  waiting: "A plan or a question waits for a decision",
  executing: "An agent is carrying out its plan",
  assuring: "Its acceptance commands have not passed yet",
  blocked: "Stopped until somebody resumes it",
  done: "Its acceptance commands passed",
  closed: "Cancelled, failed or archived",
};

/** A phone opens on the first of these that holds a task. */
const BY_URGENCY: Column[] = ["waiting", "blocked", "executing", "assuring", ...COLUMNS];

function Heading({ column, total }: { column: Column; total: number }) {
  const { icon: Icon, tone } = COLUMN_LOOKS[column];
  return (
    <>
      <Icon className={total > 0 ? TONE_TEXT[tone] : "text-faint"} />
      <span className="truncate">{COLUMN_LABELS[column]}</span>{" "}
      <span className="font-normal text-faint tabular-nums">{total.toLocaleString("en")}</span>
    </>
  );
}

const leadsTo = (task: TaskSummary, column: Column) =>
  column !== columnOf(task) && legalMoves(task).some((status) => columnAfter(task, status) === column);

const STEPS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function stepByArrow(event: KeyboardEvent<HTMLElement>) {
  const [step, card] = [STEPS[event.key], event.target as HTMLElement];
  if (!step || event.altKey || event.metaKey || !card.dataset.row) return;
  const grid = [...event.currentTarget.querySelectorAll("ul")].map((list) => [...list.querySelectorAll("a")]);
  const across = grid.findIndex((cards) => cards.some((each) => each === card));
  const down = grid[across]?.indexOf(card as HTMLAnchorElement) ?? 0;
  const cards = grid[across + step[0]] ?? [];
  cards[Math.min(down + step[1], cards.length - 1)]?.focus();
  event.preventDefault();
}

type ListProps = {
  input: BoardInput;
  lane: Lane;
  column: Column;
  isChosen: boolean;
  dragged?: TaskSummary;
  onDrag: (task?: TaskSummary) => void;
};

const List = memo(function List({ input, lane, column, isChosen, dragged, onDrag }: ListProps) {
  const ask = use(AskToMove);
  const [isUnder, setUnder] = useState(false);
  const isEmpty = lane.total === 0;
  const takesDrop = dragged && leadsTo(dragged, column);
  const dropping: ComponentProps<"section"> | false | undefined = takesDrop && {
    onDragOver(event) {
      event.preventDefault();
      setUnder(true);
    },
    onDragLeave: () => setUnder(false),
    onDrop(event) {
      event.preventDefault();
      setUnder(false);
      onDrag();
      ask?.({ task: dragged, to: column });
    },
  };
  return (
    <section
      aria-label={COLUMN_LABELS[column]}
      data-column={column}
      {...dropping}
      className={clsx(
        "flex flex-col max-md:min-w-0 max-md:flex-1 md:rounded-xl",
        takesDrop && isUnder ? "md:bg-accent-soft" : "md:bg-subtle",
        takesDrop && "outline-dashed outline-1 -outline-offset-1 outline-accent",
        dragged && !takesDrop && column !== columnOf(dragged) && "opacity-40",
        isEmpty ? "md:w-9 md:shrink-0" : "md:min-w-47 md:max-w-80 md:flex-1",
        !isChosen && "max-md:hidden",
      )}
    >
      <h2
        title={COLUMN_HINTS[column]}
        className={clsx(
          "flex shrink-0 items-center gap-1.5 font-medium text-sm max-md:sr-only",
          isEmpty ? "py-3 text-muted [writing-mode:vertical-lr] md:flex-1" : "h-10 px-2.5",
        )}
      >
        <Heading column={column} total={lane.total} />
      </h2>
      {isEmpty ? (
        <p className="py-12 text-center text-muted md:hidden">No task is in this column.</p>
      ) : (
        <div className="[scrollbar-width:thin] md:overflow-y-auto md:px-1 md:pb-1">
          <ul className="flex flex-col gap-1.5">
            {lane.items.map((task) => (
              <Card key={task.id} task={task} onDrag={ask ? onDrag : undefined} />
            ))}
          </ul>
          <More input={input} lane={lane} />
        </div>
      )}
    </section>
  );
});

/** Side by side, each scrolling by itself. A phone shows one at a time. */
export function Columns({ input, lanes }: { input: BoardInput; lanes: Lane[] }) {
  const [dragged, setDragged] = useState<TaskSummary>();
  // If someone else moves the dragged card, it unmounts and `dragend` never fires.
  if (dragged && !lanes.some(({ items }) => items.includes(dragged))) setDragged(undefined);
  const asked = useSearchParams().get("column");
  const mostUrgent = BY_URGENCY.find((name) => lanes.some(({ column, total }) => column === name && total > 0));
  // On a phone, only a new filter may switch the visible column. A live update must not.
  const [opening, setOpening] = useState({ input, column: mostUrgent });
  const isLeftEmpty = lanes.some(({ column, total }) => column === opening.column && total === 0);
  if (opening.input !== input && isLeftEmpty) setOpening({ input, column: mostUrgent });
  const chosen = COLUMNS.find((column) => column === asked) ?? opening.column;
  return (
    <>
      <nav aria-label="Columns" className="gutter grid grid-cols-2 gap-1 pt-3 md:hidden">
        {lanes.map(
          ({ column, total }) =>
            column &&
            (total > 0 || column === chosen) && (
              <button
                key={column}
                type="button"
                aria-pressed={column === chosen}
                onClick={() => setUrlFilter("column", column)}
                className="flex h-10 items-center gap-1.5 rounded-lg border border-transparent bg-subtle px-2 font-medium text-sm *:last:ml-auto aria-pressed:border-accent aria-pressed:bg-accent-soft"
              >
                <Heading column={column} total={total} />
              </button>
            ),
        )}
      </nav>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the keys come from the cards inside it. */}
      <div
        onKeyDown={stepByArrow}
        className="relative flex gap-1 px-4 py-3 md:min-h-80 md:flex-[1_1_0px] md:overflow-x-auto md:px-3"
      >
        {lanes.map(
          (lane) =>
            lane.column && (
              <List
                key={lane.column}
                input={input}
                lane={lane}
                column={lane.column}
                isChosen={lane.column === chosen}
                dragged={dragged}
                onDrag={setDragged}
              />
            ),
        )}
      </div>
    </>
  );
}
