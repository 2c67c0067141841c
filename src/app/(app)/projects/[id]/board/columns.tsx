import clsx from "clsx";
import { useSearchParams } from "next/navigation";
import { memo, useState } from "react";
import { setFilterInAddress } from "@/components/review-list/filter-in-address";
import { COLUMN_LOOKS } from "@/components/task/standing";
import { TONE_TEXT } from "@/components/ui/tone";
import { COLUMN_LABELS, COLUMNS, type Column } from "@/lib/task/board";
import type { BoardInput } from "@/lib/task/board-address";
import type { Lane } from "@/lib/task/live-board";
import { Card } from "./card";
import { More } from "./more";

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

type ListProps = { input: BoardInput; lane: Lane; column: Column; isChosen: boolean };

const List = memo(function List({ input, lane, column, isChosen }: ListProps) {
  const isEmpty = lane.total === 0;
  return (
    <section
      aria-label={COLUMN_LABELS[column]}
      data-column={column}
      className={clsx(
        "flex flex-col max-md:min-w-0 max-md:flex-1 md:rounded-xl md:bg-subtle",
        isEmpty
          ? "md:w-9 md:shrink-0"
          : ["md:max-w-80 md:flex-1", column === "waiting" ? "md:min-w-48" : "md:min-w-39"],
        !isChosen && "max-md:hidden",
      )}
    >
      <h2
        className={clsx(
          "flex shrink-0 items-center gap-1.5 font-medium text-sm max-md:sr-only",
          isEmpty ? "py-3 text-muted [writing-mode:vertical-lr]" : "h-10 px-2.5",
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
              <Card key={task.id} task={task} />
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
  const asked = useSearchParams().get("column");
  const mostUrgent = BY_URGENCY.find((name) => lanes.some(({ column, total }) => column === name && total > 0));
  // A live change must not turn the page under somebody's thumb, though a new filter may.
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
                onClick={() => setFilterInAddress("column", column)}
                className="flex h-10 items-center gap-1.5 rounded-lg border border-transparent bg-subtle px-2 font-medium text-sm *:last:ml-auto aria-pressed:border-accent aria-pressed:bg-accent-soft"
              >
                <Heading column={column} total={total} />
              </button>
            ),
        )}
      </nav>
      <div className="relative flex gap-1 px-4 py-3 md:min-h-80 md:flex-[1_1_0px] md:overflow-x-auto md:px-3">
        {lanes.map(
          (lane) =>
            lane.column && (
              <List
                key={lane.column}
                input={input}
                lane={lane}
                column={lane.column}
                isChosen={lane.column === chosen}
              />
            ),
        )}
      </div>
    </>
  );
}
