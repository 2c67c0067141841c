// Who in a project may read a review. Every reader asks here, or in `readableBy`, which says the same in SQL.
import { KIND_TRAITS } from "./kinds/traits";
import type { ReviewInfo } from "./review";

export type Readership = Pick<ReviewInfo, "kind" | "ownerId" | "guestIds">;

export interface Reader {
  kind: "member" | "agent";
  userId: string;
}

export const PRIVATE_REVIEW =
  "This belongs to another member's agent. Only that member can read it, and the people whom they bring in.";

/** What only the agent's owner decides is theirs alone to read, too. */
export const isPrivate = ({ kind }: Pick<ReviewInfo, "kind">) => KIND_TRAITS[kind].decidedBy === "owner";

/** The people who can read a private review, its owner first. */
export const readerIdsOf = ({ ownerId, guestIds = [] }: Readership) => [ownerId, ...guestIds];

/** A guest is brought in as a person, so their tokens are not. */
export const mayRead = (review: Readership, { kind, userId }: Reader) =>
  !isPrivate(review) || (kind === "member" ? readerIdsOf(review).includes(userId) : userId === review.ownerId);

/** Those of the mentioned people who become guests. Only the owner brings anybody in, and only in person. */
export function newGuestsOf(review: Readership, author: { kind: string; userId: string }, mentionIds: string[]) {
  if (!isPrivate(review) || author.kind !== "member" || author.userId !== review.ownerId) return [];
  return [...new Set(mentionIds)].filter((id) => !readerIdsOf(review).includes(id));
}
