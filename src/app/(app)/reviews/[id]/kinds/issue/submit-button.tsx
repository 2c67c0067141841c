import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { ReviewDetail } from "@/components/data/hooks";
import { draftQuery } from "@/components/issue/queries";
import { usePeople } from "@/components/project/people";
import { Button } from "@/components/ui/button";
import { completesApproval, obstacleTo } from "@/lib/review/standing";
import { Confirmation } from "./confirmation";
import { useEdit } from "./editor";

/** Stands where other kinds have Approve. It only opens the confirmation, so a new version need not hold it back. */
export default function SubmitButton({ review }: { review: ReviewDetail }) {
  const { me } = usePeople();
  const { data: view } = useQuery(draftQuery(review.id));
  const [edit] = useEdit(review.id);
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
          disabledReason={obstacle}
          onClick={() => setOpen(true)}
        >
          {isPending ? "Review and submit" : "Send again"}
        </Button>
      )}
      {isOpen && view && (
        <Confirmation
          view={view}
          isLastApproval={!isPending || completesApproval(review, me.id)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
