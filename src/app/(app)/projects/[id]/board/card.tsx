import clsx from "clsx";
import { GitBranch } from "lucide-react";
import { memo } from "react";
import { usePeople } from "@/components/project/people";
import { standingOf } from "@/components/task/standing";
import { Avatar } from "@/components/ui/avatar";
import { RelativeTime } from "@/components/ui/relative-time";
import { TONE_TEXT } from "@/components/ui/tone";
import { RiskBadge } from "@/components/validation/risk-badge";
import { COLUMN_LABELS, columnOf } from "@/lib/task/board";
import { isFinished, type TaskSummary } from "@/lib/task/task";
import { Signs } from "./signs";
import { TaskLink } from "./task-link";

export const Card = memo(function Card({ task }: { task: TaskSummary }) {
  const { nameOf } = usePeople();
  const { label, tone } = standingOf(task);
  const saysMoreThanColumn = task.status !== "new" && label !== COLUMN_LABELS[columnOf(task)];
  return (
    <li className="[contain-intrinsic-size:auto_5.5rem] [content-visibility:auto]">
      <TaskLink
        id={task.id}
        className="relative flex scroll-my-10 flex-col gap-1 rounded-lg border bg-raised px-2.5 py-2 text-faint text-xs -outline-offset-2 hover:border-line-strong max-md:px-3 max-md:py-2.5 max-md:text-sm"
      >
        <span className="wrap-anywhere line-clamp-3 font-medium text-ink text-sm max-md:text-base">{task.title}</span>
        {saysMoreThanColumn && <span className={clsx("truncate", TONE_TEXT[tone])}>{label}</span>}
        {task.reason && <span className="wrap-anywhere line-clamp-2 text-muted">{task.reason}</span>}
        <Signs task={task} />
        {task.target?.branch && (
          <span className="flex items-center gap-1">
            <GitBranch role="img" aria-label="Branch" className="size-3" />
            <span className="truncate">{task.target.branch}</span>
          </span>
        )}
        <span className="flex min-h-5 flex-wrap items-center gap-1.5">
          {task.assigneeId && (
            <>
              <Avatar name={nameOf(task.assigneeId)} size="sm" />
              <span className="sr-only">Assigned to {nameOf(task.assigneeId)}</span>
            </>
          )}
          {!isFinished(task) && <RiskBadge risk={task.risk} />}
          <RelativeTime short date={task.waitingSince ?? task.updatedAt} className="ml-auto tabular-nums" />
        </span>
      </TaskLink>
    </li>
  );
});
