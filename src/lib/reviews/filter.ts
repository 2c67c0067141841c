import type { Person } from "@/lib/identity/projects/roles";
import type { KindName } from "./kinds/traits";
import { needsApplying, type ReviewState, type ReviewSummary } from "./review";
import { waitsFor } from "./standing";

export interface ReviewFilter {
  projectId?: string;
  state?: ReviewState;
  kind?: KindName;
  ownerId?: string;
  /** The inbox. It is ordered oldest first; every other list, newest first. */
  waitingForMe?: boolean;
  /** Reviews that are approved, and wait for somebody to apply them. */
  toApply?: boolean;
}

export const FILTERED_FIELDS = ["projectId", "state", "kind", "ownerId"] as const;

export const matchesFilter = (review: ReviewSummary, filter: ReviewFilter, me: Person) =>
  FILTERED_FIELDS.every((field) => !filter[field] || filter[field] === review[field]) &&
  (!filter.waitingForMe || waitsFor(review, me)) &&
  (!filter.toApply || needsApplying(review));

/** A review's place in a list. It sorts as text, and is the cursor that continues the list after it. */
export const sortKeyOf = ({ openedAt, id }: { openedAt: string; id: string }) => `${openedAt}_${id}`;
