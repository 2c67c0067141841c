"use client";

import { useSessions } from "@/components/agents/session-list";
import { useRefreshes } from "@/components/agents/use-refreshes";
import { RefreshRow } from "@/components/harness/refresh/session-row";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { sessionQueries } from "@/lib/app/page-queries";
import { Engineer } from "../overview/engineer";
import { List } from "../parts/rows";
import { useStudio } from "../studio";

export default function Sessions() {
  const { id: projectId } = useCurrentProject();
  const { worktree } = useStudio();
  const { sessions, query } = useSessions(sessionQueries(projectId).sessions);
  const refreshes = useRefreshes(projectId);
  if (!sessions) return <NotLoaded query={query} />;
  const isOutdated = ({ session }: (typeof sessions)[number]) => Number(Boolean(refreshes.get(session.id)?.need));
  return (
    <div className="grid items-start gap-8 *:min-w-0 @3xl:grid-cols-[3fr_2fr]">
      <List
        title="The team’s sessions"
        description={`This worktree’s harness is at revision ${worktree.harnessRevision}.`}
        items={sessions.toSorted((a, b) => isOutdated(b) - isOutdated(a))}
        empty="No agent is running. One shows here when it starts in a connected checkout."
      >
        {(row) => <RefreshRow key={row.session.id} {...row} refresh={refreshes.get(row.session.id)} />}
      </List>
      <Engineer />
    </div>
  );
}
