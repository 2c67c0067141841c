import type { ReviewSummary } from "@/lib/review/review";
import { highlight, snippetOf } from "@/lib/search/snippet";
import type { Db } from "../db/client";
import { comments, ROW_FIELDS, reviews, typedRow } from "../events/areas";
import type { ReviewRow } from "../review/find";
import { presentReviews } from "../review/present";
import type { Hit } from "./match";
import { textOfComment, textOfReview } from "./texts";

/** How much text one page reads for its snippets. Past it, a hit shows only its title. */
const MOST_CHARACTERS = 3_000_000;

const byId = <Item extends { id: string }>(items: Item[]) => new Map(items.map((item) => [item.id, item]));
const withIds = (ids: string[]) => ({ where: { id: { in: ids } }, select: ROW_FIELDS });

export async function presentHits(db: Db, hits: Hit[], terms: string[]) {
  const reviewRows = await db.review.findMany(withIds(hits.map(({ reviewId }) => reviewId)));
  const commentRows = await db.comment.findMany(withIds(hits.map(({ id }) => id)));
  const rows = byId(reviewRows.map((row) => typedRow(reviews, row)));
  const summaries = byId(await presentReviews(db, reviewRows));
  const commentsById = byId(commentRows.map((row) => typedRow(comments, row).snapshot));

  const items = [];
  let room = MOST_CHARACTERS;
  for (const { id, reviewId, size } of hits) {
    const { projectId, taskId, kind, state, title, ownerId, openedAt } = summaries.get(reviewId) as ReviewSummary;
    const comment = commentsById.get(id);
    let text = "";
    if (size <= room) {
      room -= size;
      text = await (comment ? textOfComment(db, projectId, comment) : textOfReview(db, rows.get(id) as ReviewRow));
    }
    items.push({
      id,
      reviewId,
      projectId,
      taskId,
      kind,
      state,
      title: highlight(title, comment ? [] : terms),
      snippet: snippetOf(comment ? text : withoutTitle(text, title), terms),
      /** Set if the hit is a comment. */
      threadId: comment ? (comment.replyTo ?? id) : null,
      authorId: comment?.authorId ?? ownerId,
      byAgent: comment?.byAgent ?? true,
      at: comment?.at ?? openedAt,
    });
  }
  return items;
}

/** The title is shown above the snippet already. */
function withoutTitle(text: string, title: string) {
  const [heading = ""] = text.match(/^\s*.*/) ?? [];
  return heading.replace(/[#*`]/g, "").trim() === title ? text.slice(heading.length).trimStart() : text;
}
