import { highlight, snippetOf } from "@/lib/activity/search/snippet";
import { decisionOn } from "@/lib/reviews/standing";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContent } from "@/server/platform/events/contents";
import type { Store } from "@/server/platform/events/registry";
import { comments, reviews } from "@/server/reviews/areas";
import { type ReviewRow, versionOf } from "@/server/reviews/find";
import type { Hit } from "./match";
import { textOfComment, textOfReview } from "./texts";

/** How much text one page reads for its snippets. Past it, a hit shows only its title. */
const MAX_CHARACTERS = 3_000_000;

const byId = <Item extends { id: string }>(items: Item[]) => new Map(items.map((item) => [item.id, item]));
const withIds = (ids: string[]) => ({ where: { id: { in: ids } }, select: ROW_FIELDS });

export async function presentHits(store: Store, hits: Hit[], terms: string[]) {
  const { db } = store;
  const reviewRows = await db.review.findMany(withIds(hits.map(({ reviewId }) => reviewId)));
  const commentRows = await db.comment.findMany(withIds(hits.map(({ id }) => id)));
  const rows = byId(reviewRows.map((row) => typedRow(reviews, row)));
  const commentsById = byId(commentRows.map((row) => typedRow(comments, row).snapshot));

  const items = [];
  let room = MAX_CHARACTERS;
  for (const { id, reviewId, size, version: indexed } of hits) {
    const row = rows.get(reviewId) as ReviewRow;
    const { projectId, snapshot: review } = row;
    const { taskId, kind, ownerId, openedAt } = review;
    const comment = commentsById.get(id);
    const version = versionOf(review, comment?.version ?? indexed);
    const isReplaced = version.number < review.versions.length;
    const title = await loadContent(db, projectId, version.titleRef);
    let text = "";
    if (size <= room) {
      room -= size;
      text = await (comment ? textOfComment(db, projectId, comment) : textOfReview(store, row, version.number));
    }
    items.push({
      id,
      reviewId,
      projectId,
      taskId,
      kind,
      version: version.number,
      isReplaced,
      /** A replaced version has the decision that was made on it, if any. */
      state: isReplaced ? decisionOn(version) : review.state,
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
