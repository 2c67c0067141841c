import { usePeople } from "@/components/identity/project/people";
import { useProject } from "@/components/platform/data/hooks";
import { Fact } from "@/components/platform/ui/fact";
import { Link } from "@/components/platform/ui/link";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import type { ReviewDetail } from "@/components/reviews/queries";
import { MoreMenu } from "./more-menu";
import { LINK, TaskFact } from "./task-fact";

export function Proposer({ review: { ownerId, byPerson, openedAt } }: { review: ReviewDetail }) {
  return (
    <>
      {usePeople().nameOf(ownerId)}
      {!byPerson && "’s agent"}{" "}
      <RelativeTime date={openedAt} short className="whitespace-nowrap text-faint before:content-['·_']" />
    </>
  );
}

/** Where the review comes from. Shows the worktree's full path, because the approval is tied to it. */
export function Details({ review }: { review: ReviewDetail }) {
  const { projectId, taskId, target } = review;
  const project = useProject(projectId);
  return (
    <section aria-label="Details" className="flex items-start">
      <dl className="grid min-w-0 flex-1 grid-cols-[4.5rem_minmax(0,1fr)] gap-x-3 gap-y-1 touch:gap-y-2 text-sm ">
        <Fact label="From">
          <Proposer review={review} />
        </Fact>
        <Fact label="Project">
          <Link href={`/projects/${projectId}`} className={LINK}>
            {project?.name}
          </Link>
        </Fact>
        {taskId && <TaskFact review={review} taskId={taskId} />}
        {target && target.repository !== target.worktree && <Fact label="Repository">{target.repository}</Fact>}
        {target?.branch && <Fact label="Branch">{target.branch}</Fact>}
        {target && (
          <Fact label="Worktree">
            {target.worktree} <span className="text-faint">on {target.machine}</span>
          </Fact>
        )}
      </dl>
      <MoreMenu review={review} />
    </section>
  );
}
