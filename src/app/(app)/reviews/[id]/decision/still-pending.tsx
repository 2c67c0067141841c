import { usePeople } from "@/components/identity/project/people";
import type { ReviewDetail } from "@/components/reviews/queries";
import { currentVersion } from "@/lib/reviews/review";
import { completesApproval, obstacleTo } from "@/lib/reviews/standing";

/** Says, before the tap and after it, that this person's approval is not the last one needed. */
export function StillPending({ review }: { review: ReviewDetail }) {
  const { me } = usePeople();
  if (review.state !== "pending") return null;
  const hasApproved = currentVersion(review).votes.some(({ userId }) => userId === me.id);
  if (!hasApproved && (obstacleTo("approved", review, me) || completesApproval(review, me.id))) return null;
  return (
    <p role="status" className="mb-1.5 text-muted text-xs lg:text-right">
      {hasApproved ? "You have approved. It still needs a teammate." : "If you approve, it still needs a teammate."}
    </p>
  );
}
