import { MessageSquare, SquareKanban } from "lucide-react";
import type { ReactNode } from "react";
import { Marked } from "@/components/activity/search/marked";
import { type Hit, pathOfHit, tasksBeside, type useSearch } from "@/components/activity/search/use-search";
import { useNames } from "@/components/platform/data/hooks";
import { Badge } from "@/components/platform/ui/badge";
import { Link } from "@/components/platform/ui/link";
import { ListHeading } from "@/components/platform/ui/list-heading";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { KindIcon } from "@/components/reviews/kind-icon";
import { ROW_LINK } from "@/components/reviews/list/review-row";
import { StatusBadge } from "@/components/reviews/status-badge";
import { statusLookOf } from "@/components/tasks/task-status";
import type { Highlighted } from "@/lib/activity/search/snippet";

type ResultProps = {
  href: string;
  icon: ReactNode;
  title: Highlighted;
  snippet?: Highlighted;
  facts: (string | undefined)[];
  at: string;
  badge: ReactNode;
};

const ICON = "mt-[3px] text-faint";

function Result({ href, icon, title, snippet = [], facts, at, badge }: ResultProps) {
  return (
    <li className="border-b">
      <Link href={href} data-row className={`${ROW_LINK} flex gap-3 py-2.5`}>
        {icon}
        <div className="wrap-anywhere flex min-w-0 flex-1 flex-col gap-0.5">
          <div className="flex items-start justify-between gap-3">
            <p className="line-clamp-2 font-medium">
              <bdi>
                <Marked parts={title} />
              </bdi>
            </p>
            {badge}
          </div>
          <p className="line-clamp-2 max-w-3xl text-muted text-sm empty:hidden">
            {snippet.length > 0 && (
              <bdi>
                <Marked parts={snippet} />
              </bdi>
            )}
          </p>
          <p className="flex gap-1 whitespace-nowrap text-faint text-sm">
            <span className="truncate">{facts.join(" · ")}</span> · <RelativeTime date={at} />
          </p>
        </div>
      </Link>
    </li>
  );
}

function Group({ label, note, children }: { label: string; note?: string | false; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <>
      <ListHeading label={label}>{note}</ListHeading>
      <ul aria-label={label}>{children}</ul>
    </>
  );
}

export function Results({ hits, tasks }: Pick<ReturnType<typeof useSearch>, "hits" | "tasks">) {
  const names = useNames();
  const authorOf = ({ authorId, byAgent, threadId }: Hit) =>
    `${threadId ? "Comment by " : ""}${names.get(authorId)}${byAgent ? "'s agent" : ""}`;
  const otherTasks = tasksBeside(hits, tasks.items);
  return (
    <>
      <Group label="Tasks" note={tasks.total > tasks.items.length && `the latest of ${tasks.total}`}>
        {otherTasks.map((task) => (
          <Result
            key={task.id}
            href={`/tasks/${task.id}`}
            icon={<SquareKanban className={ICON} />}
            title={task.title}
            facts={[names.get(task.projectId)]}
            at={task.updatedAt}
            badge={<Badge>{statusLookOf(task).label}</Badge>}
          />
        ))}
      </Group>
      <Group label="Reviews and comments">
        {hits.map((hit) => (
          <Result
            key={hit.id}
            href={pathOfHit(hit)}
            icon={hit.threadId ? <MessageSquare className={ICON} /> : <KindIcon kind={hit.kind} className={ICON} />}
            title={hit.title}
            snippet={hit.snippet}
            facts={[
              ...(hit.isReplaced ? [`Version ${hit.version}, replaced`] : []),
              authorOf(hit),
              names.get(hit.projectId),
            ]}
            at={hit.at}
            badge={hit.state && <StatusBadge kind={hit.kind} state={hit.state} />}
          />
        ))}
      </Group>
    </>
  );
}
