import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import {
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleX,
  Hourglass,
  type LucideIcon,
  MessageCircleQuestionMark,
  OctagonAlert,
  OctagonPause,
  Activity as Pulse,
  WifiOff,
} from "lucide-react";
import { useNames } from "@/components/platform/data/hooks";
import { optionsOf, type QueryCall } from "@/components/platform/data/queries";
import type { Outputs } from "@/components/platform/data/trpc";
import { projectPath } from "@/components/platform/navigation";
import { Link } from "@/components/platform/ui/link";
import { RelativeTime, useNow } from "@/components/platform/ui/relative-time";
import { TONE_TEXT, type Tone } from "@/components/platform/ui/tone";
import { Place } from "@/components/reviews/place";
import {
  type Activity,
  activityOf,
  hasExited,
  isPresent,
  isReachable,
  kindOfAgent,
  type SessionView,
} from "@/lib/agents/sessions/session";
import type { Target } from "@/lib/repositories/target";
import { needsRefresh, useRefreshes } from "./use-refreshes";

/** Ordered by urgency. */
export const ACTIVITIES: Record<Activity, { label: string; icon: LucideIcon; tone: Tone }> = {
  stopping: { label: "Stop has not arrived", icon: OctagonAlert, tone: "danger" },
  asking: { label: "Waiting for an answer", icon: MessageCircleQuestionMark, tone: "warning" },
  waiting: { label: "Waiting for review", icon: Hourglass, tone: "warning" },
  failed: { label: "Failed", icon: CircleX, tone: "danger" },
  stopped: { label: "Stopped", icon: OctagonPause, tone: "warning" },
  held: { label: "Held", icon: OctagonPause, tone: "warning" },
  silent: { label: "Not responding", icon: WifiOff, tone: "warning" },
  working: { label: "Working", icon: Pulse, tone: "success" },
  idle: { label: "Idle", icon: CirclePause, tone: "neutral" },
  quiet: { label: "Connected", icon: CirclePause, tone: "neutral" },
  started: { label: "Started", icon: CircleDashed, tone: "neutral" },
  completed: { label: "Ended", icon: CircleCheck, tone: "neutral" },
};

const ORDER = Object.keys(ACTIVITIES);
const FAILURES = { error: "Failed", vanished: "Ended unexpectedly" };

export type ActiveSession<Session = SessionView> = { session: Session; activity: Activity };
export type ListedSession = ActiveSession<Outputs["session"]["list"][number]>;

export const describeActivity = ({ session: { failure }, activity }: ActiveSession) =>
  failure && activity === "failed" ? FAILURES[failure] : ACTIVITIES[activity].label;

export const nameOfAgent = (owner: string | undefined, session: SessionView) =>
  `${owner ?? "A former member"}’s ${kindOfAgent(session)}`;

export const nameOfPlace = ({ repository, branch }: Target) => [repository, branch].filter(Boolean).join(" · ");

export function ActivityLabel({ className, ...row }: ActiveSession & { className?: string }) {
  const { icon: Icon, tone } = ACTIVITIES[row.activity];
  return (
    <p className={clsx("flex items-center gap-2 font-medium", TONE_TEXT[tone], className)}>
      <Icon />
      {describeActivity(row)}
    </p>
  );
}

export function OutdatedHarness({ session: { id, projectId } }: { session: SessionView }) {
  return (
    needsRefresh(useRefreshes(projectId).get(id)) && (
      <Link
        href={projectPath(projectId, "/harness/sessions")}
        className="relative text-warning underline underline-offset-2"
      >
        Outdated harness
      </Link>
    )
  );
}

/** An agent that is known only through MCP has no hooks, so the write gate does not see it. */
export const NotHeld = ({ session }: { session: SessionView }) =>
  session.client && !hasExited(session) && <span className="text-warning">Not held for approval</span>;

function SessionRow({ owner, ...row }: ActiveSession & { owner?: string }) {
  const { id, target, lastSeenAt } = row.session;
  const { icon: Icon, tone } = ACTIVITIES[row.activity];
  return (
    <li className="relative flex gap-2.5 px-4 py-2 text-sm hover:bg-subtle">
      <Icon className={clsx("mt-0.5", TONE_TEXT[tone])} />
      <p className="flex min-w-0 flex-1 flex-wrap gap-x-3 gap-y-0.5 text-faint">
        <Link href={`/agents/${id}`} className="truncate font-medium text-ink after:absolute after:inset-0">
          {nameOfAgent(owner, row.session)}
        </Link>
        <span className={TONE_TEXT[tone]}>{describeActivity(row)}</span>
        {target && <Place target={target} />}
        <NotHeld session={row.session} />
        {!isReachable(row.session) && !hasExited(row.session) && <span>Cannot be stopped from here</span>}
        <OutdatedHarness session={row.session} />
      </p>
      <span className="shrink-0 text-faint">
        <span className="sr-only">Last seen: </span>
        <RelativeTime date={lastSeenAt} />
      </span>
    </li>
  );
}

/** All sessions of a task, or a project's current sessions. */
export function useSessions(call: QueryCall<"session.list">) {
  const query = useQuery(optionsOf(call));
  const now = useNow();
  const sessions = query.data
    ?.filter((session) => call.input?.taskId || isPresent(session, now))
    .map((session) => ({ session, activity: activityOf(session, now) }))
    .sort(
      (a, b) =>
        ORDER.indexOf(a.activity) - ORDER.indexOf(b.activity) ||
        b.session.lastSeenAt.localeCompare(a.session.lastSeenAt),
    );
  return { sessions, query };
}

export function SessionList({ sessions }: { sessions: ActiveSession[] }) {
  const names = useNames();
  return (
    <ul aria-label="Agent sessions" className="divide-y overflow-hidden rounded-xl border">
      {sessions.map((row) => (
        <SessionRow key={row.session.id} {...row} owner={names.get(row.session.ownerId)} />
      ))}
    </ul>
  );
}
