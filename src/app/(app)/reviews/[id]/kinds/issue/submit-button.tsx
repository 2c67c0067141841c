import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { optionsOf } from "@/components/platform/data/queries";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import type { ReviewDetail } from "@/components/reviews/queries";
import { draftQueries } from "@/lib/app/page-queries";
import { currentVersion } from "@/lib/reviews/review";
import { completesApproval, obstacleTo } from "@/lib/reviews/standing";
import { useUnposted } from "../../decision/use-unposted";
import { boxDraftKey } from "../../discussion/drafts";
import { Confirmation } from "./confirmation";
import { useEdit } from "./editor";

/** Replaces Approve. It only opens the confirmation, so it is not disabled when a new version arrives. */
export default function SubmitButton({ review }: { review: ReviewDetail }) {
  const { me } = usePeople();
  const { data: view } = useQuery(optionsOf(draftQueries(review.id).draft));
  const [edit] = useEdit(review.id);
  const [comment] = useDraft(boxDraftKey(review.id));
  const unposted = useUnposted(review);
  const [isOpen, setOpen] = useState(false);
  const isPending = review.state === "pending";
  const obstacle = !view
    ? "The draft has not loaded yet."
    : edit
      ? "Save or cancel your edit first."
      : (view.obstacle ?? (isPending ? obstacleTo("approved", review, me) : null));
  return (
    <>
      {(isPending || view?.stage === "unknown") && (
        <Button
          variant={isPending ? "primary" : "secondary"}
          className="max-lg:flex-auto"
          disabledReason={obstacle || unposted.obstacle || (comment.trim() && "Post or clear your comment first.")}
          onClick={() => setOpen(true)}
        >
          {isPending ? "Review and submit" : "Send again"}
        </Button>
      )}
      {isOpen && view && (
        <Confirmation
          view={view}
          isLastApproval={!isPending || completesApproval(review, me.id)}
          hasApproved={isPending && currentVersion(review).votes.some(({ userId }) => userId === me.id)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
