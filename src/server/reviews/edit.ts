import { removeCredentials } from "@/lib/platform/credentials/remove";
import { existing } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import type { Target } from "@/lib/repositories/target";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion } from "@/lib/reviews/review";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "./areas";
import { assessVersion } from "./assess";
import { explainAlreadyDecided } from "./decide";
import { findReviewFor } from "./find";
import { editsLackingIn } from "./lacking-edits";

type Edit = { id: string; digest: string; markdown: string };

/** `markdown` must be free of credentials. */
export async function appendEdit(transaction: Transaction, { id, digest, markdown }: Edit) {
  const review = existing(await transaction.load(reviews, id));
  const { kind, ownerId, taskId } = review;
  if (!KIND_TRAITS[kind].editable) throw new Refusal("invalid", "This kind of review cannot be edited.");
  const { targetRef, lacksEdits } = currentVersion(review);
  const stillLacking = lacksEdits ? await editsLackingIn(transaction, review, markdown) : [];
  const target = await transaction.readOne<Target>(targetRef);
  const command = {
    type: "edit" as const,
    digest,
    lacksEdits: stillLacking.filter((number) => lacksEdits?.includes(number)),
    contentRef: transaction.put(markdown),
    titleRef: transaction.put(transaction.registry.kinds[kind].title(markdown)),
    ...(await assessVersion(transaction, { kind, content: markdown, target, taskId, ownerId })),
  };
  const version = currentVersion(await explainAlreadyDecided(transaction, transaction.execute(reviews, id, command)));
  return { digest: version.digest, version: version.number };
}

export async function editReview(context: Context, edit: Edit) {
  const { projectId } = await findReviewFor(context, "review", edit.id);
  const markdown = removeCredentials(edit.markdown);
  return write(context, "review", projectId, (transaction) => appendEdit(transaction, { ...edit, markdown }));
}
