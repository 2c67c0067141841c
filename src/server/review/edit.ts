import { removeCredentials } from "@/lib/credentials/remove";
import { existing } from "@/lib/events/decider";
import { Refusal } from "@/lib/refusal";
import { KINDS } from "@/lib/review/kinds";
import { KIND_LABELS } from "@/lib/review/kinds/labels";
import { currentVersion, type Target } from "@/lib/review/review";
import type { Context } from "../app";
import { reviews } from "../events/areas";
import { write } from "../events/write";
import { assessVersion } from "./assess";
import { namingWhoDecided } from "./decide";
import { findReviewFor } from "./find";

export async function editReview(
  context: Context,
  { id, digest, markdown: sent }: { id: string; digest: string; markdown: string },
) {
  const { projectId } = await findReviewFor(context, "review", id);
  const markdown = removeCredentials(sent);
  return write(context, "review", projectId, async (transaction) => {
    const review = existing(await transaction.load(reviews, id));
    const { kind, ownerId, taskId } = review;
    if (!KIND_LABELS[kind].editable) throw new Refusal("invalid", "This kind of review cannot be edited.");
    const { targetRef } = currentVersion(review);
    const target = await transaction.readOne<Target>(targetRef);
    const command = {
      type: "edit" as const,
      digest,
      contentRef: transaction.put(markdown),
      titleRef: transaction.put(KINDS[kind].title(markdown)),
      ...(await assessVersion(transaction, { kind, content: markdown, target, taskId, ownerId })),
    };
    const version = currentVersion(await namingWhoDecided(transaction, transaction.execute(reviews, id, command)));
    return { digest: version.digest, version: version.number };
  });
}
