import { notFound } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import { comments } from "../areas";
import { findReviewFor } from "../find";

/** Only people resolve: an agent could otherwise clear away the objections to its own plan. */
export async function resolveThread(context: Context, { id, resolved }: { id: string; resolved: boolean }) {
  const comment = await context.app.db.comment.findUnique({ where: { id }, select: { reviewId: true } });
  if (!comment) throw notFound();
  const { projectId } = await findReviewFor(context, "review", comment.reviewId);
  await write(context, "review", projectId, (transaction) =>
    transaction.execute(comments, id, { type: "resolve", resolved }),
  );
}
