import { memo } from "react";
import { usePeople } from "@/components/project/people";
import { StandingBadge } from "@/components/task/standing";
import { Avatar } from "@/components/ui/avatar";
import { RelativeTime } from "@/components/ui/relative-time";
import { RiskBadge } from "@/components/validation/risk-badge";
import { countOf } from "@/lib/count";
import type { BoardInput } from "@/lib/task/board-address";
import type { Lane } from "@/lib/task/live-board";
import type { TaskSummary } from "@/lib/task/task";
import { More } from "./more";
import { Signs } from "./signs";
import { TaskLink } from "./task-link";

const CELLS = "*:px-2 *:first:pl-4 *:last:pr-4 *:last:text-right md:*:first:pl-6 md:*:last:pr-6";

const Row = memo(function Row({ task }: { task: TaskSummary }) {
  const { nameOf } = usePeople();
  return (
    <tr className={`relative border-b text-sm *:py-2 hover:bg-subtle has-focus-visible:bg-accent-soft ${CELLS}`}>
      <td>
        <TaskLink
          id={task.id}
          className="wrap-anywhere line-clamp-2 scroll-my-24 font-medium text-base outline-none after:absolute after:inset-0 sm:line-clamp-1"
        >
          {task.title}
        </TaskLink>
        <span className="flex flex-wrap gap-x-3 text-xs empty:hidden">
          <Signs task={task} />
        </span>
        <span className="mt-1 flex flex-wrap gap-1.5 sm:hidden">
          <StandingBadge task={task} />
          <RiskBadge risk={task.risk} />
        </span>
      </td>
      <td className="max-sm:hidden">
        <span className="flex">
          <StandingBadge task={task} />
        </span>
      </td>
      <td className="text-faint max-lg:hidden">
        <span className="flex">{task.risk === "low" ? "Low" : <RiskBadge risk={task.risk} />}</span>
      </td>
      <td className="text-muted max-lg:hidden">
        {task.assigneeId && (
          <span className="flex items-center gap-1.5">
            <Avatar name={nameOf(task.assigneeId)} size="sm" />
            <span className="truncate">{nameOf(task.assigneeId)}</span>
          </span>
        )}
      </td>
      <td className="truncate text-muted max-xl:hidden">{task.target?.branch}</td>
      <td className="text-faint tabular-nums">
        <RelativeTime short date={task.updatedAt} />
      </td>
    </tr>
  );
});

export function TaskTable({ input, lane }: { input: BoardInput; lane: Lane }) {
  return (
    <>
      <table aria-label="Tasks" className="w-full table-fixed">
        <thead className="sticky top-0 z-10 bg-surface shadow-[inset_0_-1px_var(--color-line)]">
          <tr className={`h-9 text-left text-faint text-xs *:font-medium ${CELLS}`}>
            <th>{countOf(lane.total, "task")}</th>
            <th className="w-52 max-sm:hidden">Status</th>
            <th className="w-32 max-lg:hidden">Risk</th>
            <th className="w-44 max-lg:hidden">Assignee</th>
            <th className="w-44 max-xl:hidden">Branch</th>
            <th className="w-22" aria-sort="descending">
              Changed
            </th>
          </tr>
        </thead>
        <tbody>
          {lane.items.map((task) => (
            <Row key={task.id} task={task} />
          ))}
        </tbody>
      </table>
      <More input={input} lane={lane} />
    </>
  );
}
