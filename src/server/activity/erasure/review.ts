import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { notFound } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import { comments } from "@/server/reviews/areas";
import { eraseComment, WRITTEN_PARTS } from "@/server/reviews/erasure/comments";
import { eraseUnshared } from "@/server/reviews/erasure/unshared";
import { eraseVersions } from "@/server/reviews/erasure/versions";
import { findReview } from "@/server/reviews/find";

export const eraseInput = z.object({
  id: idField,
  versions: z.array(z.int().positive()).max(1_000).default([]),
  commentIds: z.array(idField).max(1_000).default([]),
});

/** Erases these alone: an identical text elsewhere in the project stays. */
export async function eraseFromReview(context: Context, { id, versions, commentIds }: z.infer<typeof eraseInput>) {
  const { projectId, snapshot } = await findReview(context.app.db, id);
  await write(context, "erase", projectId, async (transaction) => {
    const released = await eraseVersions(transaction, id, versions);
    for (const commentId of commentIds) {
      const comment = await transaction.load(comments, commentId);
      if (comment?.reviewId !== id) throw notFound();
      released.push(...(await eraseComment(transaction, comment, WRITTEN_PARTS)));
    }
    const digests = versions.flatMap((number) => snapshot.versions[number - 1]?.digest ?? []);
    await eraseUnshared(transaction, released, digests);
  });
}
