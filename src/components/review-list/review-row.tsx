import { Box, Check, UserRoundCheck } from "lucide-react";
import { memo } from "react";
import { queryClient, trpc } from "@/components/data/trpc";
import { KindIcon } from "@/components/review/kind-icon";
import { Detail, Place } from "@/components/review/place";
import { StatusBadge } from "@/components/review/status-badge";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { RiskBadge } from "@/components/validation/risk-badge";
import { currentVersion, type ReviewSummary } from "@/lib/review/review";
import { approvalsMissing } from "@/lib/review/standing";

export const ROW_LINK =
  "gutter relative flex scroll-my-20 gap-3 py-2.5 outline-none hover:bg-subtle focus-visible:bg-accent-soft focus-visible:shadow-[inset_2px_0_var(--color-accent)]";

function Approvals({ review }: { review: ReviewSummary }) {
  const given = currentVersion(review).votes.length;
  const needed = given + approvalsMissing(review);
  if (review.state !== "pending" || needed === 1) return null;
  return (
    <Badge icon={Check} tone={given ? "success" : "neutral"} title="Approvals">
      {given} of {needed}
      <span className="sr-only"> approvals</span>
    </Badge>
  );
}

type ReviewRowProps = { review: ReviewSummary; owner: string; assignee?: string; project?: string; showState: boolean };

export const ReviewRow = memo(function ReviewRow({ review, owner, assignee, project, showState }: ReviewRowProps) {
  const version = currentVersion(review);
  // Otherwise the page's code, the review and its text would be three round trips in a row.
  function prefetch() {
    void queryClient.prefetchQuery(trpc.review.get.queryOptions({ id: review.id }));
    void queryClient.prefetchQuery(trpc.review.version.queryOptions({ id: review.id, number: version.number }));
  }
  return (
    <li className="border-b">
      <Link href={`/reviews/${review.id}`} data-review-row onFocus={prefetch} onClick={prefetch} className={ROW_LINK}>
        <KindIcon kind={review.kind} className="mt-[3px] text-faint" />
        <div className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] gap-x-3 gap-y-0.5 lg:grid-cols-[minmax(0,1fr)_auto_2rem]">
          <p className="flex min-w-0 items-baseline gap-2">
            <span className="wrap-anywhere line-clamp-2 font-medium lg:line-clamp-1">{review.title}</span>
            {version.number > 1 && <span className="text-faint text-xs">v{version.number}</span>}
          </p>
          <RelativeTime
            date={review.openedAt}
            short
            className="col-end-[-1] row-start-1 text-right text-faint text-sm tabular-nums leading-[1.375rem]"
          />
          <p className="col-span-full flex flex-wrap gap-x-3 gap-y-0.5 text-faint text-sm">
            <span className="max-w-56 truncate text-muted">{owner}</span>
            {project && <Detail icon={Box} label="Project" text={project} />}
            {review.target && <Place target={review.target} />}
          </p>
          <p className="col-span-full flex min-w-0 flex-wrap items-center gap-1.5 empty:hidden max-lg:mt-1 lg:col-span-1 lg:col-start-2 lg:row-start-1">
            {assignee && review.state === "pending" && (
              <Badge icon={UserRoundCheck} title="Assignee" className="max-w-40">
                <span className="sr-only">Assigned to </span>
                <span className="truncate">{assignee}</span>
              </Badge>
            )}
            {review.state === "pending" && <RiskBadge risk={version.risk} />}
            <Approvals review={review} />
            {showState && <StatusBadge state={review.state} application={review.application} />}
          </p>
        </div>
      </Link>
    </li>
  );
});
