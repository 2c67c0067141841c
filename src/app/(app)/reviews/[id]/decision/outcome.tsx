import { listNames, usePeople } from "@/components/identity/project/people";
import { TONE_TEXT } from "@/components/platform/ui/tone";
import type { ReviewDetail } from "@/components/reviews/queries";
import { lookOf, REVIEW_STATES } from "@/components/reviews/status-badge";
import { currentVersion } from "@/lib/reviews/review";

/** "Approved by …", for a review that is no longer pending. */
export function useOutcome(review: ReviewDetail): string {
  const { nameOf } = usePeople();
  const { state, kind } = review;
  const { label } = lookOf(state, kind);
  const deciders = currentVersion(review).votes.filter(({ decision }) => decision === state);
  return deciders.length > 0 ? `${label} by ${listNames(deciders.map(({ userId }) => nameOf(userId)))}` : label;
}

/** Replaces the buttons with plain text, so that a double tap does nothing. */
export function Outcome({ review }: { review: ReviewDetail }) {
  const { icon: Icon, tone } = REVIEW_STATES[review.state];
  return (
    <p role="status" className="flex h-8 touch:h-11 min-w-0 items-center justify-center gap-2 font-medium lg:max-w-80">
      <Icon className={TONE_TEXT[tone]} />
      <span className="truncate">{useOutcome(review)}</span>
    </p>
  );
}
