import { z } from "zod";
import { existing } from "@/lib/events/decider";
import { idField } from "@/lib/fields";
import type { Context } from "../app";
import { notFound } from "../auth/permissions";
import { comments, reviews } from "../events/areas";
import { eraseContent, textsToErase } from "../events/erase";
import { write } from "../events/write";
import { eraseVersions, versionsHolding } from "../review/erase";
import { findReview, versionOf } from "../review/find";

export const eraseInput = z.object({
  id: idField,
  versions: z.array(z.int().positive()).max(1_000).default([]),
  commentIds: z.array(idField).max(1_000).default([]),
});

/** A project stores each text once, so it goes from every version and comment that has exactly that text. */
export async function eraseFromReview(context: Context, { id, versions, commentIds }: z.infer<typeof eraseInput>) {
  const { projectId } = await findReview(context.app.db, id);
  await write(context, "erase", projectId, async (transaction) => {
    const review = existing(await transaction.load(reviews, id));
    const commentRefs = [];
    for (const commentId of commentIds) {
      const comment = await transaction.load(comments, commentId);
      if (comment?.reviewId !== id) throw notFound();
      commentRefs.push(comment.bodyRef, comment.suggestionRef);
    }
    const texts = await textsToErase(transaction, commentRefs);
    const refs = [...versions.map((number) => versionOf(review, number).contentRef), ...texts.map(([ref]) => ref)];
    for (const holder of await versionsHolding(transaction.db, projectId, refs))
      await eraseVersions(transaction, holder.id, holder.numbers);
    await eraseContent(transaction, texts);
  });
}
