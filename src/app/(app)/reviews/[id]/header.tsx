import { Bot, FolderGit2, FolderTree, GitBranch, Layers, type LucideIcon, SquareKanban, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { type ReviewDetail, useProject } from "@/components/data/hooks";
import { usePeople } from "@/components/project/people";
import { StatusBadge } from "@/components/review/status-badge";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { RelativeTime } from "@/components/ui/relative-time";
import { EraseButton } from "./erasing/erase-button";

export const INBOX = { label: "Inbox", href: "/" };

function Origin({ icon: Icon, label, children }: { icon: LucideIcon; label: string; children: ReactNode }) {
  return (
    <span title={label} className="flex min-w-0 gap-1.5">
      <Icon role="img" aria-label={label} className="mt-[3px] size-3.5" />
      <span className="wrap-anywhere min-w-0">{children}</span>
    </span>
  );
}

/** What this is, and where it comes from. The worktree is written out, since the approval covers it. */
export function Header({ review }: { review: ReviewDetail }) {
  const project = useProject(review.projectId);
  const { nameOf } = usePeople();
  const { target } = review;
  return (
    <>
      <PageHeader title={review.title} parent={INBOX}>
        <StatusBadge state={review.state} application={review.application} />
        <EraseButton review={review} />
      </PageHeader>
      <p className="gutter flex flex-wrap gap-x-4 gap-y-0.5 border-b py-2 text-faint text-sm">
        <Origin icon={review.byPerson ? UserRound : Bot} label="Proposed by">
          <span className="text-muted">
            {nameOf(review.ownerId)}
            {!review.byPerson && "’s agent"}
          </span>
          , <RelativeTime date={review.openedAt} />
        </Origin>
        <Origin icon={Layers} label="Project">
          <Link href={`/projects/${review.projectId}`} className="hover:text-ink hover:underline">
            {project?.name}
          </Link>
        </Origin>
        {review.taskId && (
          <Origin icon={SquareKanban} label="Task">
            <Link href={`/tasks/${review.taskId}`} className="hover:text-ink hover:underline">
              Open the task
            </Link>
          </Origin>
        )}
        {target && target.repository !== target.worktree && (
          <Origin icon={FolderGit2} label="Repository">
            {target.repository}
          </Origin>
        )}
        {target?.branch && (
          <Origin icon={GitBranch} label="Branch">
            {target.branch}
          </Origin>
        )}
        {target && (
          <Origin icon={FolderTree} label="Worktree">
            {target.worktree} on {target.machine}
          </Origin>
        )}
      </p>
    </>
  );
}
