import { ProjectName } from "@/components/identity/project/project-name";
import { useMe, useNames } from "@/components/platform/data/hooks";
import { Avatar } from "@/components/platform/ui/avatar";
import { ButtonLink } from "@/components/platform/ui/button";
import { Link } from "@/components/platform/ui/link";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { Place } from "@/components/reviews/place";
import { TaskStatus } from "@/components/tasks/task-status";
import { plainEndingOf } from "@/lib/agents/messages/ending";
import type { TaskSummary } from "@/lib/tasks/task";
import { ActivityLabel, type ListedSession, NotHeld, nameOfAgent, nameOfPlace, OutdatedHarness } from "./session-list";

type AgentRowProps = ListedSession & { task?: TaskSummary; showProject?: boolean };

export function AgentRow({ task, showProject, ...row }: AgentRowProps) {
  const { id, ownerId, projectId, target, reviewId, waitsInPrivate, lastSeenAt, taskTitle, lastMessage, stops } =
    row.session;
  const { user } = useMe();
  const names = useNames();
  const owner = names.get(ownerId) ?? "A former member";
  // While it works, its last message is an earlier turn's.
  const said = ["asking", "idle", "failed"].includes(row.activity) && row.session.failure !== "vanished" && lastMessage;
  const remark = stops.at(-1)?.reason ?? task?.reason ?? (said && plainEndingOf(said, 160));
  return (
    <li className="gutter relative grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 border-b py-2.5 text-sm hover:bg-subtle has-[[data-row]:focus-visible]:bg-accent-soft lg:grid-cols-[12rem_minmax(0,1fr)_auto_2.5rem] xl:grid-cols-[12rem_minmax(0,1fr)_11rem_2.5rem]">
      <ActivityLabel {...row} />
      <div className="min-w-0 max-lg:order-2 max-lg:col-span-2">
        <Link
          href={`/agents/${id}`}
          data-row
          className="block truncate font-medium outline-none after:absolute after:inset-0 max-md:text-base"
        >
          <bdi>{taskTitle ?? (target ? nameOfPlace(target) : "Not on a task")}</bdi>
        </Link>
        {remark && (
          <p className="wrap-anywhere line-clamp-2 text-muted lg:line-clamp-1">
            <bdi>{remark}</bdi>
          </p>
        )}
        <p className="mt-0.5 flex flex-wrap gap-x-3 gap-y-0.5 text-faint">
          <span className="flex min-w-0 items-center gap-1.5">
            <Avatar name={owner} size="sm" />
            <span className="truncate">{nameOfAgent(owner, row.session)}</span>
          </span>
          {showProject && <ProjectName id={projectId} />}
          {target && taskTitle && <Place target={target} />}
          <NotHeld session={row.session} />
          {!showProject && <OutdatedHarness session={row.session} />}
        </p>
      </div>
      <div className="flex empty:max-lg:hidden max-lg:order-3 max-lg:col-span-2">
        {waitsInPrivate && ownerId !== user.id ? (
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
