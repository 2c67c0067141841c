import type { PatchContext } from "@/components/app/data/patch";
import { withNewer } from "@/components/platform/data/rows";
import { type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";
import type { SessionView } from "@/lib/agents/sessions/session";

type ByTask = PatchContext<{ taskId: string }>;

export function patchSessions(known: SessionView[], context: PatchContext<{ projectId: string; taskId?: string }>) {
  const { input, change } = context;
  const { projectId, taskId } = input;
  const own = change.sessions.filter(({ taskIds }) => !taskId || taskIds.includes(taskId));
  return change.projectId === projectId && own.length > 0 ? withNewer(known, own) : known;
}

export function followHandOffs(known: unknown, { input, change }: ByTask) {
  if (change.handOffsOf.includes(input.taskId))
    void queryClient.invalidateQueries(trpc.handOff.list.queryFilter(input));
  return known;
}

export function followOutcome(known: Outputs["outcome"]["get"], { input, change }: ByTask) {
  const task = change.tasks.find(({ id }) => id === input.taskId);
  const approved = task?.approval?.review;
  const hasOtherPlan = task && (approved?.id !== known.plan?.id || approved?.version !== known.plan?.version);
  if (hasOtherPlan || change.outcomesOf.includes(input.taskId))
    void queryClient.invalidateQueries(trpc.outcome.get.queryFilter(input));
  return known;
}
