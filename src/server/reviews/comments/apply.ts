import type { Role } from "@/lib/identity/projects/roles";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { applySuggestion } from "@/lib/platform/markdown/suggestion";
import { Refusal, refusalOfInput } from "@/lib/platform/refusal";
import { planContent } from "@/lib/reviews/kinds/plan";
import { authorize, notFound } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS } from "@/server/platform/events/area";
import type { Transaction } from "@/server/platform/events/transaction";
import { comments, reviews } from "../areas";
import { appendEdit } from "../edit";
import { findReviewFor } from "../find";
import { placeComments } from "./places";
import { presentComments } from "./present";
import { openDocument } from "./texts";

/** The approval is an ordinary one, of a version that its giver is now an author of. If it is refused, so is the edit. */
async function approveEdit(transaction: Transaction, id: string, digest: string, role: Role) {
  try {
    const command = { type: "decide", digest, decision: "approved", role, answersRef: null } as const;
    return (await transaction.execute(reviews, id, command)).state;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal("forbidden", `Nothing was applied, as you could not approve the new version. ${error.message}`);
  }
}

type Input = { id: string; digest: string; approve?: boolean };

/** Makes the next version from a suggestion, and resolves its thread. `digest` names the version that the person saw. */
export async function applyComment(context: Context, { id, digest, approve }: Input) {
  const { db } = context.app;
  const row = await db.comment.findUnique({ where: { id }, select: ROW_FIELDS });
  const [comment] = row ? await presentComments(db, row.projectId, [row]) : [];
  if (!row || !comment) throw notFound();
  const review = await findReviewFor(context, "review", comment.reviewId);
  await authorize(db, context.actor, "review", row.projectId);
  if (comment.suggestion === null) throw new Refusal("invalid", "This comment has no suggestion.");
  if (comment.resolvedById) throw new Refusal("conflict", "This suggestion's thread has been resolved.");
  const number = review.snapshot.versions.find((version) => version.digest === digest)?.number;
  if (!number) throw new Refusal("conflict", "This review has no version with that digest.");

  const span = (await placeComments(context.app, review, [comment], number)).get(id)?.span;
  if (!span) throw new Refusal("conflict", "This suggestion is outdated: its passage has changed or gone.");
  const document = await openDocument(context.app, review, number);
  const markdown = removeCredentials(applySuggestion(document.markdown, document.mapOf(), span, comment.suggestion));
  const checked = planContent.safeParse(markdown);
  if (!checked.success) throw refusalOfInput(checked.error);
  return write(context, "review", row.projectId, async (transaction, role) => {
    const version = await appendEdit(transaction, { id: review.id, digest, markdown });
    await transaction.execute(comments, id, { type: "resolve", resolved: true });
    return { ...version, state: approve ? await approveEdit(transaction, review.id, version.digest, role) : "pending" };
  });
}
