import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import {
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Hourglass,
  type LucideIcon,
  Activity as Pulse,
  WifiOff,
} from "lucide-react";
import { type Activity, activityOf, isPresent, type SessionView } from "@/lib/session/session";
import { useNames } from "../data/hooks";
import { trpc } from "../data/trpc";
import { needsCare, useRefreshes } from "../refresh/use-refreshes";
import { Place } from "../review/place";
import { projectPath } from "../shell/navigation";
import { Badge } from "../ui/badge";
import { Link } from "../ui/link";
import { NotLoaded } from "../ui/not-loaded";
import { RelativeTime, useNow } from "../ui/relative-time";
import { TONE_TEXT, type Tone } from "../ui/tone";

/** What needs a person comes first. */
export const ACTIVITIES: Record<Activity, { label: string; icon: LucideIcon; tone: Tone }> = {
  waiting: { label: "Waiting for review", icon: Hourglass, tone: "accent" },
  failed: { label: "Failed", icon: CircleX, tone: "danger" },
  silent: { label: "No sign of life", icon: WifiOff, tone: "warning" },
  working: { label: "Working", icon: Pulse, tone: "success" },
  idle: { label: "Idle", icon: CirclePause, tone: "neutral" },
  quiet: { label: "Connected", icon: CirclePause, tone: "neutral" },
  started: { label: "Started", icon: CircleDashed, tone: "neutral" },
  completed: { label: "Ended", icon: CircleCheck, tone: "neutral" },
};

const ORDER = Object.keys(ACTIVITIES);
const FAILURES = { error: "Stopped by an error", vanished: "Vanished" };

type SessionRowProps = { session: SessionView; activity: Activity; owner?: string; taskId?: string };

function SessionRow({ session, activity, owner, taskId }: SessionRowProps) {
  const { role, client, target, reviewId, failure, lastSeenAt } = session;
  const { label, icon: Icon, tone } = ACTIVITIES[activity];
  const isOutdated = needsCare(useRefreshes(session.projectId).get(session.id));
  return (
    <li className="flex gap-2.5 py-2 text-sm">
      <Icon className={clsx("mt-0.5", TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium">
            {owner}’s {client ?? "agent"}
          </span>
          {role && (
            <Badge title="Role" className="max-w-36">
              <span className="truncate">{role}</span>
            </Badge>
          )}
          <span className="ml-auto shrink-0 text-faint">
            <span className="sr-only">Last sign of life: </span>
            <RelativeTime date={lastSeenAt} />
          </span>
        </p>
        <p className="flex flex-wrap gap-x-3 gap-y-0.5 text-faint">
          {reviewId ? (
            <Link href={`/reviews/${reviewId}`} className="text-accent underline underline-offset-2">
              {label}
            </Link>
          ) : (
            <span className={TONE_TEXT[tone]}>{failure ? FAILURES[failure] : label}</span>
          )}
          {target && <Place target={target} />}
          {isOutdated && (
            <Link
              href={projectPath(session.projectId, "/harness/sessions")}
              className="text-warning underline underline-offset-2"
            >
              Outdated harness
            </Link>
          )}
          {taskId && (
            <Link href={`/tasks/${taskId}`} className="link">
              Its task
            </Link>
          )}
        </p>
      </div>
    </li>
  );
}

/** All the sessions of a task, or else those of the project that are going on now. */
export function useSessions(filter: { projectId: string; taskId?: string }) {
  const query = useQuery(trpc.session.list.queryOptions(filter));
  const now = useNow();
  const sessions = query.data
    ?.filter((session) => filter.taskId || isPresent(session, now))
    .map((session) => ({ session, activity: activityOf(session, now) }))
    .sort((a, b) => ORDER.indexOf(a.activity) - ORDER.indexOf(b.activity) || b.session.position - a.session.position);
  return { sessions, query };
}

export function SessionList(filter: { projectId: string; taskId?: string }) {
  const { sessions, query } = useSessions(filter);
  const names = useNames();
  if (!sessions) return <NotLoaded query={query} />;
  if (sessions.length === 0) {
    return (
      <p className="text-muted text-sm">
        {filter.taskId ? "No session has worked on this task." : "No agent is running."} One shows here when an agent
        runs in a connected checkout, or uses MCP.
      </p>
    );
  }
  return (
    <ul aria-label="Agent sessions" className="divide-y">
      {sessions.map((row) => (
        <SessionRow
          key={row.session.id}
          {...row}
          owner={names.get(row.session.ownerId)}
          taskId={filter.taskId ? undefined : row.session.taskIds.at(-1)}
        />
      ))}
    </ul>
  );
}
