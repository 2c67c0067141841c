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

/** A review that only the agent's owner decides is private to that owner. */
export const isPrivate = ({ kind }: Pick<ReviewInfo, "kind">) => KIND_TRAITS[kind].decidedBy === "owner";

/** The people who can read a private review, its owner first. */
export const readerIdsOf = ({ ownerId, guestIds = [] }: Readership) => [ownerId, ...guestIds];

/** A guest reads a private review in a browser. Their agents cannot. */
export const mayRead = (review: Readership, { kind, userId }: Reader) =>
  !isPrivate(review) || (kind === "member" ? readerIdsOf(review).includes(userId) : userId === review.ownerId);

/** The mentioned people who become guests. Only the owner's mentions count, and not those of their agent. */
export function newGuestsOf(review: Readership, author: { kind: string; userId: string }, mentionIds: string[]) {
  if (!isPrivate(review) || author.kind !== "member" || author.userId !== review.ownerId) return [];
  return [...new Set(mentionIds)].filter((id) => !readerIdsOf(review).includes(id));
}
