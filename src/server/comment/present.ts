import type { CommentView } from "@/lib/comment/comment";
import type { Anchor } from "@/lib/markdown/anchor";
import { agentMayRead } from "@/lib/review/delivery";
import type { Review } from "@/lib/review/review";
import type { Context } from "../app";
import type { Db } from "../db/client";
import { comments, ROW_FIELDS, type Row, typedRow } from "../events/areas";
import { loadContents } from "../events/contents";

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

/** Those that this caller may read. */
export async function commentsFor({ app, actor }: Context, review: Pick<Row<Review>, "id" | "projectId" | "snapshot">) {
  const all = await commentsOn(app.db, review);
  return actor.kind === "agent" ? all.filter((comment) => agentMayRead(review.snapshot.kind, comment)) : all;
}
