// Card details that a task summary lacks: which agent is working on the task, and whether its footprint matches the
// plan.

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { FileCheck, FileCode, FileExclamationPoint, type LucideIcon } from "lucide-react";
import { createContext, type ReactNode, use } from "react";
import { ACTIVITIES, useSessions } from "@/components/agents/session-list";
import { optionsOf } from "@/components/platform/data/queries";
import type { Outputs } from "@/components/platform/data/trpc";
import { TONE_TEXT, type Tone } from "@/components/platform/ui/tone";
import type { boardQueries } from "@/lib/app/page-queries";
import { isFinished, type TaskSummary } from "@/lib/tasks/task";

type IndicatorData = { sessions?: ReturnType<typeof useSessions>["sessions"]; tallies?: Outputs["outcome"]["tallies"] };

const IndicatorsContext = createContext<IndicatorData>({});

export function IndicatorsProvider({
  queries,
  children,
}: {
  queries: ReturnType<typeof boardQueries>;
  children: ReactNode;
}) {
  const { sessions } = useSessions(queries.sessions);
  const { data: tallies } = useQuery(optionsOf(queries.tallies));
  return <IndicatorsContext value={{ sessions, tallies }}>{children}</IndicatorsContext>;
}

function Indicator({ icon: Icon, tone, label }: { icon: LucideIcon; tone: Tone; label: string }) {
  return (
    <span className={clsx("flex min-w-0 items-center gap-1", TONE_TEXT[tone])}>
      <Icon className="size-3" />
      <span className="truncate">{label}</span>
    </span>
  );
}

export function Indicators({ task }: { task: TaskSummary }) {
  const { sessions, tallies } = use(IndicatorsContext);
  // Skip waiting sessions, which the column already shows. Sessions are sorted with the most urgent first.
  const agent =
    !isFinished(task) &&
    sessions?.find(({ session, activity }) => activity !== "waiting" && session.taskIds.at(-1) === task.id);
  const isUnwritten = task.writeBack && task.writeBack !== "written";
  const tally = tallies?.[task.id];
  const approved = task.approval?.review;
  const isOfApprovedPlan = tally && tally.plan.id === approved?.id && tally.plan.version === approved.version;
  return (
    <>
      {task.file === "invalid" && <Indicator icon={FileExclamationPoint} tone="danger" label="Its file is not valid" />}
      {task.file === "sound" && (
        <Indicator
          icon={FileCode}
          tone={isUnwritten ? "warning" : "neutral"}
          label={isUnwritten ? "Decision not in file" : "Dev Flow file"}
        />
      )}
      {agent && (
        <Indicator {...ACTIVITIES[agent.activity]} label={`Agent: ${ACTIVITIES[agent.activity].label.toLowerCase()}`} />
      )}
      {isOfApprovedPlan && tally.unplanned > 0 && (
        <Indicator
          icon={FileExclamationPoint}
          tone="warning"
          label={`${tally.unplanned} of ${tally.changed} unplanned`}
        />
      )}
      {isOfApprovedPlan && tally.unplanned === 0 && tally.changed > 0 && (
        <Indicator icon={FileCheck} tone="neutral" label="Files as planned" />
      )}
    </>
  );
}
