import { useSessions } from "@/components/agents/session-list";
import { useRefreshes } from "@/components/agents/use-refreshes";
import { steersAgents } from "@/lib/harness/paths";
import { greatestNeed } from "@/lib/harness/refresh/stamps";
import { RefreshRow } from "./session-row";

type Props = { projectId: string; worktreeId: string; paths: string[]; isApplied: boolean };

/**
 * Lists the sessions in a change set's worktree that will need a refresh, or that still need one after it is applied.
 */
export function SessionImpact({ projectId, worktreeId, paths, isApplied }: Props) {
  const { sessions } = useSessions({ name: "session.list", input: { projectId } });
  const refreshes = useRefreshes(projectId);
  const steering = paths.filter(steersAgents);
  const rows = (sessions ?? []).flatMap(({ session, activity }) => {
    const refresh = refreshes.get(session.id);
    const need = refresh?.worktreeId === worktreeId && greatestNeed(steering, refresh.role);
    if (!need || (isApplied && !refresh.changes.some(({ path }) => steering.includes(path)))) return [];
    return <RefreshRow key={session.id} {...{ session, activity, refresh }} forecast={isApplied ? undefined : need} />;
  });
  if (rows.length === 0) return null;
  return (
    <section aria-label="Sessions to refresh" className="divide-y overflow-hidden rounded-lg border *:px-3 *:py-2">
      <h2 className="bg-subtle font-medium text-sm">Sessions to refresh</h2>
      {rows}
    </section>
  );
}
