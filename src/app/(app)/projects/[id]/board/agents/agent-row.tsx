import clsx from "clsx";
import {
  ACTIVITIES,
  type ActiveSession,
  describeActivity,
  nameOfAgent,
  OutdatedHarness,
} from "@/components/agents/session-list";
import { usePeople } from "@/components/identity/project/people";
import { Avatar } from "@/components/platform/ui/avatar";
import { ButtonLink } from "@/components/platform/ui/button";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { TONE_TEXT } from "@/components/platform/ui/tone";
import { Place } from "@/components/reviews/place";
import { TaskStatus } from "@/components/tasks/task-status";
import type { TaskSummary } from "@/lib/tasks/task";
import { TaskLink } from "../task-link";

export function AgentRow({ task, ...row }: ActiveSession & { task?: TaskSummary }) {
  const { ownerId, target, reviewId, waitsInPrivate, taskIds, lastSeenAt } = row.session;
  const { icon: Icon, tone } = ACTIVITIES[row.activity];
  const { me, nameOf } = usePeople();
  const owner = nameOf(ownerId);
  const taskId = taskIds.at(-1);
  return (
    <li className="gutter relative grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 border-b py-2.5 text-sm hover:bg-subtle has-[[data-row]:focus-visible]:bg-accent-soft lg:grid-cols-[10rem_minmax(0,1fr)_auto_2.5rem] xl:grid-cols-[10rem_minmax(0,1fr)_11rem_2.5rem]">
      <p className={clsx("flex items-center gap-2 font-medium", TONE_TEXT[tone])}>
        <Icon />
        {describeActivity(row)}
      </p>
      <div className="min-w-0 max-lg:order-2 max-lg:col-span-2">
        {taskId ? (
          <TaskLink
            id={taskId}
            className="block truncate font-medium max-md:text-base outline-none after:absolute after:inset-0"
          >
            <bdi>{task?.title ?? "Its task"}</bdi>
          </TaskLink>
        ) : (
          <p className="text-muted">Not on a task</p>
        )}
        {task?.reason && <p className="truncate text-muted">{task.reason}</p>}
        <p className="mt-0.5 flex flex-wrap gap-x-3 gap-y-0.5 text-faint *:[a]:relative">
          <span className="flex min-w-0 items-center gap-1.5">
            <Avatar name={owner} size="sm" />
            <span className="truncate">{nameOfAgent(owner, row.session)}</span>
          </span>
          {target && <Place target={target} />}
          <OutdatedHarness session={row.session} />
        </p>
      </div>
      <div className="flex empty:max-lg:hidden max-lg:order-3 max-lg:col-span-2">
        {waitsInPrivate && ownerId !== me.id ? (
          <p className="truncate text-muted">Asking {owner}</p>
        ) : reviewId ? (
          <ButtonLink size="sm" className="relative" href={`/reviews/${reviewId}`}>
            Open the review
          </ButtonLink>
        ) : (
          task && <TaskStatus task={task} />
        )}
      </div>
      <p className="whitespace-nowrap text-right text-faint tabular-nums">
        <span className="sr-only">Last seen: </span>
        <RelativeTime short date={lastSeenAt} />
      </p>
    </li>
  );
}
