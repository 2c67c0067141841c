import type { Anchor } from "@/lib/platform/markdown/anchor";
import type { CommentView } from "@/lib/reviews/comments/comment";
import { agentMayRead } from "@/lib/reviews/delivery";
import type { Review } from "@/lib/reviews/review";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, type Row, typedRow } from "@/server/platform/events/area";
import { loadContents } from "@/server/platform/events/contents";
import { comments } from "../areas";

export async function presentComments(db: Db, projectId: string, rows: Row[]): Promise<CommentView[]> {
  const typed = rows.map((row) => typedRow(comments, row)).sort((a, b) => a.snapshot.order - b.snapshot.order);
  const refs = typed.flatMap(({ snapshot }) => [snapshot.bodyRef, snapshot.anchorRef, snapshot.suggestionRef]);
  const read = await loadContents(db, projectId, refs);
  return typed.map(({ position, snapshot: { bodyRef, anchorRef, suggestionRef, ...comment } }) => ({
    ...comment,
    position,
    body: read(bodyRef),
    anchor: read<Anchor>(anchorRef),
    suggestion: read(suggestionRef),
  }));
}

export const commentsOn = async (db: Db, review: Pick<Row, "id" | "projectId">) =>
  presentComments(
    db,
    review.projectId,
    await db.comment.findMany({ where: { reviewId: review.id }, select: ROW_FIELDS }),
  );

/** The comments that the caller may read. */
export async function commentsFor({ app, actor }: Context, review: Pick<Row<Review>, "id" | "projectId" | "snapshot">) {
  const all = await commentsOn(app.db, review);
  return actor.kind === "agent" ? all.filter((comment) => agentMayRead(review.snapshot.kind, comment)) : all;
}
