import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { upperFirst } from "es-toolkit";
import { ChevronRight } from "lucide-react";
import { trpc } from "@/components/platform/data/trpc";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Revealed } from "@/components/platform/ui/revealed";
import type { TaskDetail } from "@/components/tasks/task-detail";
import { Fact, Part } from "./part";

const OPEN_AT_FIRST = ["Open question", "Goals"];

export const useOutline = ({ id, position, keepsState }: TaskDetail) =>
  useQuery(
    trpc.task.outline.queryOptions({ id, position }, { enabled: keepsState, placeholderData: keepPreviousData }),
  );

/** What the task's agent or file says of its intake, discovery and contract. */
export function DevFlowState({ task }: { task: TaskDetail }) {
  const { data, error } = useOutline(task);
  if (!data) return <ErrorNotice error={error} />;
  return (
    <Part title="Dev Flow state">
      <div className="divide-y rounded-xl border">
        {data.sections.map(({ title, lines, omitted }) => (
          <details key={title} open={OPEN_AT_FIRST.includes(title)} className="group">
            <summary className="flex list-none items-center gap-2 px-4 py-2 touch:py-3 font-medium text-sm">
              <ChevronRight className="text-faint group-open:rotate-90" />
              {title}
              <span className="font-normal text-faint tabular-nums">{lines.length + omitted}</span>
            </summary>
            <dl className="px-4 pb-2">
              {lines.map(({ label, text }, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: a line has no identity but its place.
                <Fact key={index} name={upperFirst(label)}>
                  <Revealed text={text} />
                </Fact>
              ))}
              {omitted > 0 && <Fact name="More">Export the task to read the other {omitted}.</Fact>}
            </dl>
          </details>
        ))}
      </div>
    </Part>
  );
}
