import clsx from "clsx";
import { UserRoundCheck } from "lucide-react";
import { type ComponentType, memo } from "react";
import { queryClient, trpc } from "@/components/platform/data/trpc";
import { Avatar } from "@/components/platform/ui/avatar";
import { Badge } from "@/components/platform/ui/badge";
import { Link } from "@/components/platform/ui/link";
import { onDemand } from "@/components/platform/ui/on-demand";
import { RelativeTime } from "@/components/platform/ui/relative-time";
import { describeMinutes } from "@/lib/reviews/glance";
import type { KindName } from "@/lib/reviews/kinds/traits";
import { currentVersion, type ReviewSummary } from "@/lib/reviews/review";
import { approvalsMissing } from "@/lib/reviews/standing";
import { KindIcon } from "../kind-icon";
import { Place } from "../place";
import { RiskBadge } from "../risk-badge";
import { StatusBadge } from "../status-badge";
import { kindLabelOf } from "./kind-label";

export const ROW_LINK =
  "gutter relative scroll-my-20 outline-none hover:bg-subtle focus-visible:bg-accent-soft focus-visible:shadow-[inset_2px_0_var(--color-accent)]";

/** For the kinds that can be decided on their row. */
const ROW_ACTIONS: Partial<Record<KindName, ComponentType<{ review: ReviewSummary }>>> = {
  permission: onDemand(() => import("./permission/prompt")),
};

function Approvals({ review }: { review: ReviewSummary }) {
  const given = currentVersion(review).votes.length;
  const needed = given + approvalsMissing(review);
  if (review.state !== "pending" || needed === 1) return null;
  return (
    <span title="Approvals" className="flex items-center gap-1.5 whitespace-nowrap text-faint text-xs tabular-nums">
      <span
        className="size-3.5 rounded-full [mask:radial-gradient(closest-side,#0000_62%,#000_68%)]"
        style={{ background: `conic-gradient(var(--color-success) ${given / needed}turn, var(--color-line-strong) 0)` }}
      />
      {given} of {needed}
      <span className="sr-only"> approvals</span>
    </span>
  );
}

type ReviewRowProps = {
  review: ReviewSummary;
  owner: string;
  assignee?: string;
  project?: string;
  showState: boolean;
  waitsForMe: boolean;
};

export const ReviewRow = memo(function ReviewRow({
  review,
  owner,
  assignee,
  project,
  showState,
  waitsForMe,
}: ReviewRowProps) {
  const version = currentVersion(review);
  const isPending = review.state === "pending";
  const Actions = waitsForMe && ROW_ACTIONS[review.kind];

  // Otherwise the page's code, the review and its text would be three round trips in a row.
  function prefetch() {
    void queryClient.prefetchQuery(trpc.review.get.queryOptions({ id: review.id }));
    void queryClient.prefetchQuery(trpc.review.version.queryOptions({ id: review.id, number: version.number }));
  }
  return (
    <li className="border-b">
      <Link
        href={`/reviews/${review.id}`}
        data-row
        onFocus={prefetch}
        onClick={prefetch}
        className={`${ROW_LINK} flex gap-3 py-2.5 @4xl:py-2 touch:py-2.5`}
      >
        <KindIcon kind={review.kind} className="mt-[3px] text-faint" />
        {/* Two lines where the list is narrow, and one with columns where it is wide. */}
        <div className="flex min-w-0 flex-1 flex-wrap @4xl:flex-nowrap items-center gap-x-3 @4xl:gap-x-4 gap-y-0.5">
          <p className="flex min-w-0 @4xl:flex-1 basis-full items-baseline gap-2 @4xl:pr-0 pr-10">
            <bdi title={review.title} className="wrap-anywhere @max-4xl:line-clamp-2 @4xl:truncate font-medium">
              {kindLabelOf(review.kind)}
              {review.title}
            </bdi>
            {version.number > 1 && <span className="text-faint text-xs">v{version.number}</span>}
            {version.minutes && <span className="shrink-0 text-faint text-xs">{describeMinutes(version.minutes)}</span>}
          </p>
          <p className="flex @4xl:contents h-5 min-w-0 flex-1 basis-36 flex-wrap gap-x-3 overflow-hidden text-faint text-sm">
            {/* First, because what does not fit on this line is left out. */}
            {project && <span className="@4xl:hidden max-w-32 truncate font-medium text-muted">{project}</span>}
            <span
              title={owner}
              className={clsx(
                "@4xl:order-2 flex @6xl:w-40 min-w-0 @max-4xl:max-w-36 shrink-0 items-center gap-2",
                // A prompt is always the reader's own, and its branch needs the room.
                Actions && "@max-xl:hidden",
              )}
            >
              <Avatar name={owner} size="sm" className="@max-4xl:hidden" />
              <span className="@4xl:@max-6xl:sr-only truncate text-muted">{owner}</span>
            </span>
            <span className="@4xl:order-1 flex @4xl:w-60 @6xl:w-72 min-w-0 @max-4xl:flex-1 @4xl:shrink-0 @max-4xl:basis-20 gap-x-3 ">
              {project && (
                <span title={`Project: ${project}`} className="-mr-1 flex @max-4xl:hidden">
                  <Avatar name={project} size="sm" square />
                  <span className="sr-only">{project}</span>
                </span>
              )}
              {review.target && <Place target={review.target} isBrief />}
            </span>
          </p>
          <p className="flex min-w-0 flex-wrap @4xl:flex-nowrap items-center gap-x-2 gap-y-1 @4xl:mr-3 empty:hidden">
            {assignee && isPending && (
              <Badge icon={UserRoundCheck} title="Assignee" className="max-w-32">
                <span className="sr-only">Assigned to </span>
                <span className="truncate">{assignee}</span>
              </Badge>
            )}
            {isPending && <RiskBadge risk={version.risk} />}
            <Approvals review={review} />
            {showState && <StatusBadge kind={review.kind} state={review.state} application={review.application} />}
          </p>
          <RelativeTime
            date={review.openedAt}
            short
            className="@4xl:static absolute top-2.5 right-4 @4xl:order-3 w-8 shrink-0 text-right text-faint text-sm tabular-nums leading-[1.375rem] md:right-6"
          />
        </div>
      </Link>
      {Actions && <Actions key={review.digest} review={review} />}
    </li>
  );
});
