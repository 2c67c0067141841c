import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { BellRing, CircleCheck, Clock } from "lucide-react";
import { ACTIVITIES, nameOfAgent } from "@/components/agents/session-list";
import { needsRefresh, type Refresh } from "@/components/agents/use-refreshes";
import { useNames, useProject } from "@/components/platform/data/hooks";
import { trpc } from "@/components/platform/data/trpc";
import { Badge } from "@/components/platform/ui/badge";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { TONE_TEXT } from "@/components/platform/ui/tone";
import { Place } from "@/components/reviews/place";
import type { Activity, SessionView } from "@/lib/agents/sessions/session";
import type { Need } from "@/lib/harness/refresh/stamps";
import { countOf } from "@/lib/platform/text/count";
import { SessionCommand } from "./commands";

const NEED_LABELS: Record<Need, string> = { reminder: "a reminder", resume: "a resume", restart: "a restart" };

const MAX_SHOWN = 6;

function ChangedFiles({ changes, changeCount }: Refresh) {
  const shown = changes.slice(0, MAX_SHOWN);
  const unnamed = changeCount - shown.length;
  return (
    <ul aria-label="Changed files" className="wrap-anywhere mt-1.5 text-xs leading-5">
      {shown.map(({ path, change }) => (
        <li key={path}>
          <span className="font-mono">{path}</span> <span className="text-faint">{change}</span>
        </li>
      ))}
      {unnamed > 0 && (
        <li className="text-faint">{shown.length > 0 ? `and ${unnamed} more` : countOf(unnamed, "personal file")}</li>
      )}
    </ul>
  );
}

function RefreshActions({ session, refresh }: { session: SessionView; refresh: Refresh }) {
  const { id, need, notice, deliveredAt, commands } = refresh;
  const names = useNames();
  const mayNotify = useProject(session.projectId)?.role !== "viewer";
  const notifying = useMutation(trpc.refresh.notify.mutationOptions());
  return (
    <div className="mt-2 flex flex-wrap items-center gap-2">
      {mayNotify && !deliveredAt && (
        <Button size="sm" icon={BellRing} busy={notifying.isPending} onClick={() => notifying.mutate({ id })}>
          {notice ? "Notify again" : "Notify role"}
        </Button>
      )}
      <p role="status" className="flex items-center gap-1 text-muted empty:hidden">
        {deliveredAt ? (
          <>
            <CircleCheck className="text-success" /> Notice delivered <RelativeTime date={deliveredAt} />
          </>
        ) : (
          notice && `Sent by ${names.get(notice.userId)}, and not delivered yet`
        )}
      </p>
      {commands && need !== "restart" && <SessionCommand way="resume" commands={commands} />}
      {commands && <SessionCommand way="restart" commands={commands} />}
      {!commands && need !== "reminder" && (
        <p className="text-faint">
          Only {names.get(session.ownerId)} can {need} it.
        </p>
      )}
      <ErrorNotice error={notifying.error} className="basis-full" />
    </div>
  );
}

function Freshness({ session: { make, client }, refresh }: Pick<Props, "session" | "refresh">) {
  const cause =
    make || client ? "Only Claude Code’s hooks report this." : "It began before its checkout was connected.";
  if (!refresh)
    return (
      <span title={cause} className="text-faint text-xs">
        Harness unknown
      </span>
    );
  if (!refresh.need)
    return (
      <Badge tone="success" icon={CircleCheck}>
        Up to date
      </Badge>
    );
  const isReminded = !needsRefresh(refresh);
  return (
    <Badge tone={isReminded ? "neutral" : "warning"} icon={Clock}>
      {isReminded ? "Outdated, and reminded" : `Outdated: needs ${NEED_LABELS[refresh.need]}`}
    </Badge>
  );
}

type Props = {
  session: SessionView;
  activity: Activity;
  refresh?: Refresh;
  /** What the session will need once a pending change set is applied. Shown instead of its current state. */
  forecast?: Need;
};

export function RefreshRow({ session, activity, refresh, forecast }: Props) {
  const { label, icon: Icon, tone } = ACTIVITIES[activity];
  const owner = useNames().get(session.ownerId);
  const { loadedRevision, harnessRevision } = refresh ?? {};
  return (
    <div className="flex gap-2.5 text-sm">
      <Icon className={clsx("mt-0.5", TONE_TEXT[tone])} />
      <div className="min-w-0 flex-1">
        <div className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1">
          <p className="wrap-anywhere min-w-0 font-medium">{nameOfAgent(owner, session)}</p>
          {forecast ? (
            <Badge>Will need {NEED_LABELS[forecast]}</Badge>
          ) : (
            <Freshness session={session} refresh={refresh} />
          )}
        </div>
        <p className="flex flex-wrap gap-x-3 text-faint">
          <span>{label}</span>
          {session.target && <Place target={session.target} />}
          {refresh?.need && !forecast && loadedRevision !== harnessRevision && (
            <span>
              Revision {loadedRevision} of {harnessRevision}
            </span>
          )}
        </p>
        {refresh?.need && !forecast && (
          <>
            <ChangedFiles {...refresh} />
            <RefreshActions session={session} refresh={refresh} />
          </>
        )}
      </div>
    </div>
  );
}
