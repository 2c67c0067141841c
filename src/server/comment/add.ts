import { z } from "zod";
import type { NewComment } from "@/lib/comment/comment";
import { findMentions } from "@/lib/comment/mentions";
import { removeCredentials } from "@/lib/credentials/remove";
import { digestOf } from "@/lib/digest";
import { filledTextField, idField, isBlank, lineField, textField } from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { Refusal } from "@/lib/refusal";
import { currentVersion } from "@/lib/review/review";
import { proposalFields } from "@/lib/review/source";
import type { Context } from "../app";
import { comments } from "../events/areas";
import type { Transaction } from "../events/transaction";
import { write } from "../events/write";
import { newId } from "../ids";
import { peopleOf } from "../project/present";
import { findReviewFor, versionOf } from "../review/find";
import { bringInMentioned } from "../review/share";

const context = textField("The text around a passage", LIMITS.label);

export const commentInput = z
  .object({
    reviewId: idField,
    body: textField("The comment", LIMITS.comment),
    version: z.int().positive().optional(),
    replyTo: idField.nullish(),
    anchor: z
      .object({
        quote: filledTextField("The selected passage", LIMITS.comment),
        prefix: context,
        suffix: context,
        start: z.int().min(0),
        file: z
          .object({ path: lineField(1024), side: z.enum(["before", "after"]), line: z.int().positive() })
          .optional(),
      })
      .nullish(),
    suggestion: textField("The suggestion", LIMITS.comment).nullish(),
    requestId: proposalFields.requestId,
  })
  .refine(({ body, suggestion }) => !isBlank(body) || suggestion != null, "The comment is empty.")
  .refine(({ anchor, suggestion }) => anchor || suggestion == null, "A suggestion needs a passage to replace.")
  .refine(
    ({ anchor, replyTo }) => !(anchor && replyTo),
    "A reply belongs to its thread's passage, and takes none of its own.",
  );

type Draft = Pick<z.infer<typeof commentInput>, "body" | "anchor" | "suggestion"> &
  Pick<NewComment, "reviewId" | "version" | "replyTo" | "decision">;

/** The same draft with the same `repeatKey` is stored once. */
export async function appendComment(transaction: Transaction, draft: Draft, repeatKey?: string) {
  const { db, projectId, actor } = transaction;
  const { body, anchor, suggestion, ...placement } = draft;
  const people = body.includes("@") ? (await peopleOf(db, projectId)).filter(({ role }) => role) : [];
  const mentions = findMentions(body, people).map(({ userIds }) => userIds);
  if (mentions.length > 0) await bringInMentioned(transaction, draft.reviewId, mentions);
  const comment = {
    ...placement,
    mentionIds: [...new Set(mentions.flat())],
    bodyRef: transaction.put(removeCredentials(body)),
    anchorRef: anchor ? transaction.put(anchor) : null,
    suggestionRef: suggestion == null ? null : transaction.put(removeCredentials(suggestion)),
  };
  const command = { type: "add", comment } as const;
  if (!repeatKey) return transaction.open(comments, newId(), command);
  return transaction.execute(
    comments,
    digestOf([actor.userId, repeatKey, { ...draft, version: 0 }]).slice(0, 24),
    command,
  );
}

async function threadOf(transaction: Transaction, reviewId: string, commentId: string) {
  const comment = await transaction.load(comments, commentId);
  if (comment?.reviewId !== reviewId) throw new Refusal("not_found", "This review has no such comment to reply to.");
  return comment.replyTo ?? comment.id;
}

export async function addComment(context: Context, { requestId, ...input }: z.infer<typeof commentInput>) {
  const { id: reviewId, projectId, snapshot } = await findReviewFor(context, "comment", input.reviewId);
  return write(context, "comment", projectId, async (transaction) => {
    const version = input.version ? versionOf(snapshot, input.version).number : currentVersion(snapshot).number;
    const replyTo = input.replyTo ? await threadOf(transaction, reviewId, input.replyTo) : null;
    const { id } = await appendComment(transaction, { ...input, version, replyTo, decision: null }, requestId);
    return { id };
  });
}
