import { useCurrentProject } from "@/components/project/current-project";
import { needsCare, useRefreshes } from "@/components/refresh/use-refreshes";
import { useSessions } from "@/components/session/session-list";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { countOf } from "@/lib/count";
import { useAddresses } from "../studio";

export function OutdatedSessions() {
  const { id: projectId } = useCurrentProject();
  const { to } = useAddresses();
  const refreshes = useRefreshes(projectId);
  const count = useSessions({ projectId }).sessions?.filter(({ session }) =>
    needsCare(refreshes.get(session.id)),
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
