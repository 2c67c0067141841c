import { ERASED } from "@/lib/platform/events/erasure";
import { PLACEHOLDERS } from "@/lib/platform/events/placeholders";
import type { Comment, CommentPart } from "@/lib/reviews/comments/comment";
import type { Transaction } from "@/server/platform/events/transaction";
import { comments } from "../areas";
import type { Released } from "./unshared";

/** What a comment's writer typed. The passage that it quotes belongs to the version. */
export const WRITTEN_PARTS: CommentPart[] = ["body", "suggestion"];

export async function eraseComment(transaction: Transaction, comment: Comment, wanted: CommentPart[]) {
  const read = await transaction.read([comment.bodyRef, comment.suggestionRef, comment.anchorRef]);
  const held = wanted.flatMap((part) => {
    const ref = comment[`${part}Ref`];
    // An empty text reveals nothing, and an empty suggestion means "delete the passage".
    return ref && !PLACEHOLDERS.has(ref) && !["", ERASED].includes(read(ref)) ? { part, ref } : [];
  });
  await transaction.execute(comments, comment.id, { type: "erase", parts: held.map(({ part }) => part) });
  return held.map(({ part, ref }): Released => [ref, part === "anchor" ? "anchor" : "text"]);
}
