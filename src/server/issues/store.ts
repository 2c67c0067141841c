import { type Draft, ISSUE_DRAFT, issueOf, MAX_BODY_LENGTH, MAX_TITLE_LENGTH } from "@/lib/issues/draft";
import { withoutCredentials } from "@/lib/issues/findings";
import { tooLong } from "@/lib/issues/schema";
import { isBlank } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { currentVersion, type Review } from "@/lib/reviews/review";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { assessVersion } from "@/server/reviews/assess";
import { explainAlreadyDecided } from "@/server/reviews/decide";
import { issues } from "./areas";

export function requireSendable(draft: Draft) {
  const { title, body } = issueOf(draft);
  if (isBlank(title)) throw new Refusal("invalid", "The draft needs a title.");
  if (title.length > MAX_TITLE_LENGTH) throw new Refusal("too_large", tooLong("title", MAX_TITLE_LENGTH));
  if (body.length > MAX_BODY_LENGTH) throw new Refusal("too_large", tooLong("issue", MAX_BODY_LENGTH));
}

/** All draft text is stored through here, so that no credential that the server can detect is stored. */
export async function prepareVersion(transaction: Transaction, given: Draft, ownerId: string) {
  const { draft, removed } = withoutCredentials(given);
  return {
    removed,
    made: {
      contentRef: transaction.put(draft),
      titleRef: transaction.put(draft.fields.title),
      ...(await assessVersion(transaction, { kind: ISSUE_DRAFT, content: draft, taskId: null, ownerId })),
    },
  };
}

export async function recordRemoved(transaction: Transaction, review: Review, count: number) {
  const version = currentVersion(review).number;
  if (count > 0) await transaction.execute(issues, review.id, { type: "issue.credentials_removed", version, count });
}

/** Makes `draft` the next version of a pending review, unless it is the present one. */
export async function storeVersion(
  transaction: Transaction,
  review: Review,
  draft: Draft,
  { onlyRedacts = false } = {},
) {
  const { made, removed } = await prepareVersion(transaction, draft, review.ownerId);
  const { digest, contentRef } = currentVersion(review);
  if (made.contentRef === contentRef) return { review, removed };
  const editing = transaction.execute(reviews, review.id, { type: "edit", digest, onlyRedacts, ...made });
  const edited = await explainAlreadyDecided(transaction, editing);
  await transaction.execute(issues, review.id, { type: "issue.revised", version: currentVersion(edited).number });
  await recordRemoved(transaction, edited, removed.length);
  return { review: edited, removed };
}
