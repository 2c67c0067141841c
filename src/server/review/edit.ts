import { removeCredentials } from "@/lib/credentials/remove";
import { existing } from "@/lib/events/decider";
import { Refusal } from "@/lib/refusal";
import { KINDS } from "@/lib/review/kinds";
import { KIND_LABELS } from "@/lib/review/kinds/labels";
import { currentVersion, type Target } from "@/lib/review/review";
import type { Context } from "../app";
import { reviews } from "../events/areas";
import type { Transaction } from "../events/transaction";
import { write } from "../events/write";
import { assessVersion } from "./assess";
import { namingWhoDecided } from "./decide";
import { findReviewFor } from "./find";

type Edit = { id: string; digest: string; markdown: string };

/** `markdown` must be free of credentials. */
export async function appendEdit(transaction: Transaction, { id, digest, markdown }: Edit) {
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
}

export async function editReview(context: Context, edit: Edit) {
  const { projectId } = await findReviewFor(context, "review", edit.id);
  const markdown = removeCredentials(edit.markdown);
  return write(context, "review", projectId, (transaction) => appendEdit(transaction, { ...edit, markdown }));
}
