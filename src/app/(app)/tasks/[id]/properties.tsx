import { usePeople } from "@/components/project/people";
import { AssigneeSelect, RiskSelect } from "@/components/task/fields";
import { describeSpan } from "@/components/task/span";
import { StandingBadge } from "@/components/task/standing";
import type { TaskDetail } from "@/components/task/task-detail";
import { ErrorNotice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { RISK_LABELS } from "@/components/validation/risk-badge";
import { followsFile } from "@/lib/task/mirror";
import { Fact } from "./part";
import { useChange } from "./use-change";

export function Properties({ task, mayChange }: { task: TaskDetail; mayChange: boolean }) {
  const { id, assigneeId, risk, target, commit } = task;
  const { nameOf } = usePeople();
  const change = useChange(id);
  const assignee = assigneeId ? nameOf(assigneeId) : "Nobody";
  return (
    <section aria-label="Details">
      <dl>
        <Fact name="Status">
          <span className="inline-flex align-top">
            <StandingBadge task={task} />
          </span>
        </Fact>
        <Fact name="Assignee">
          {mayChange ? (
            <AssigneeSelect
              aria-label="Assignee"
              className="w-full"
              value={assigneeId}
              onChange={(assigneeId) => change.mutate(({ assign }) => assign.mutate({ id, assigneeId }))}
            />
          ) : (
            assignee
          )}
        </Fact>
        <Fact name="Risk">
          {mayChange && !followsFile(task) ? (
            <RiskSelect
              aria-label="Risk"
              className="w-full"
              value={risk}
              onChange={(risk) => change.mutate(({ edit }) => edit.mutate({ id, risk }))}
            />
          ) : (
            RISK_LABELS[risk]
          )}
        </Fact>
        <Fact name="Owner">{nameOf(task.ownerId)}</Fact>
        <Fact name="Opened">
          <RelativeTime date={task.createdAt} />
        </Fact>
        {task.waitedMs > 0 && <Fact name="Waited">{describeSpan(task.waitedMs)} for people</Fact>}
        {target?.branch && <Fact name="Branch">{target.branch}</Fact>}
        {target && (
          <Fact name="Worktree">
            {target.worktree} on {target.machine}
          </Fact>
        )}
        {commit && (
          <Fact name="Commit">
            <code className="code">{commit.slice(0, 7)}</code>
          </Fact>
        )}
        <Fact name="Revision">{task.revision}</Fact>
        <Fact name="Id">
          <code className="code select-all">{id}</code>
        </Fact>
      </dl>
      <ErrorNotice error={change.error} className="mt-2" />
    </section>
  );
}
