import { useSessions } from "@/components/agents/session-list";
import { needsRefresh, useRefreshes } from "@/components/agents/use-refreshes";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ButtonLink } from "@/components/platform/ui/button";
import { Notice } from "@/components/platform/ui/notice";
import { sessionQueries } from "@/lib/app/page-queries";
import { countOf } from "@/lib/platform/text/count";
import { useStudioUrls } from "../studio";

export function OutdatedSessions() {
  const { id: projectId } = useCurrentProject();
  const { to } = useStudioUrls();
  const refreshes = useRefreshes(projectId);
  const count = useSessions(sessionQueries(projectId).sessions).sessions?.filter(({ session }) =>
    needsRefresh(refreshes.get(session.id)),
  ).length;
  if (!count) return null;
  return (
    <Notice
      tone="warning"
      action={
        <ButtonLink size="sm" href={to("/sessions")}>
          Show sessions
        </ButtonLink>
      }
    >
      {countOf(count, "running session")} {count === 1 ? "has" : "have"} an outdated harness.
    </Notice>
  );
}
