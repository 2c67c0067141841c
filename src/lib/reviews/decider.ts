import type { Decider } from "@/lib/platform/events/decider";
import { decide, type ReviewCommand } from "./decide";
import type { ReviewEvent } from "./events";
import { evolve } from "./evolve";
import type { Kinds } from "./kinds/kind";
import type { Review } from "./review";

/** The rules that all reviews share, joined with each kind's own. */
export function reviewDecider(kinds: Kinds): Decider<Review, ReviewCommand, ReviewEvent> {
  const ownOf = (review: Review | null) => (review ? kinds[review.kind].decider : undefined);
  return {
    decide: (review, command, metadata) => decide(review, command, metadata, ownOf(review)),
    evolve: (review, event, metadata) => evolve(review, event, metadata, ownOf(review)),
  };
}
