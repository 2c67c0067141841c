import { createContext, useMemo } from "react";
import type { ReviewDetail } from "@/components/reviews/queries";
import { undeliveredComments } from "@/lib/reviews/delivery";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";

const NONE: ReadonlySet<string> = new Set();

/** The ids of comments that the agent did not receive with the decision. Empty until it has the decision. */
export function useUndelivered(review: ReviewDetail): ReadonlySet<string> {
  return useMemo(() => {
    const isAnswered = review.delivery || review.withdrawal?.reason === "approved_in_terminal";
    if (!isAnswered || review.byPerson || KIND_TRAITS[review.kind].noAgentWaits) return NONE;
    const undelivered = undeliveredComments(review, review.comments).filter(({ byAgent }) => !byAgent);
    return undelivered.length > 0 ? new Set(undelivered.map(({ id }) => id)) : NONE;
  }, [review]);
}

export const UndeliveredContext = createContext(NONE);
