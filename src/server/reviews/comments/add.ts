import { z } from "zod";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { digestOf } from "@/lib/platform/digest";
import { placeholderOf } from "@/lib/platform/events/placeholders";
import { filledTextField, idField, isBlank, lineField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import type { Anchor } from "@/lib/platform/markdown/anchor";
import { Refusal } from "@/lib/platform/refusal";
import type { NewComment } from "@/lib/reviews/comments/comment";
import { findMentions } from "@/lib/reviews/comments/mentions";
import { anchorOfQuote } from "@/lib/reviews/comments/quote";
import type { KindName } from "@/lib/reviews/kinds/traits";
import { currentVersion } from "@/lib/reviews/review";
import { proposalFields } from "@/lib/reviews/source";
import { authorize } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import { peopleOf } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { comments, reviews } from "../areas";
import { answeredBy } from "../asks/answers";
import { findReviewFor, type ReviewRow, versionOf } from "../find";
import { saltFor } from "../salt";
import { shareWithMentioned } from "../share";
import { openDocument, openText } from "./texts";

const context = textField("The text around a passage", LIMITS.label);

export const fileLineField = z.object({
  path: lineField(1024),
  side: z.enum(["before", "after"]),
  line: z.int().positive(),
});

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
        offset: z.int().min(0).optional(),
        file: fileLineField.optional(),
      })
      .nullish(),
    quote: filledTextField("The quote", LIMITS.comment).nullish(),
    occurrence: z.int().positive().nullish(),
    suggestion: textField("The suggestion", LIMITS.comment).nullish(),
    ask: z.boolean().optional(),
    requestId: proposalFields.requestId,
  })
  .refine(({ body, suggestion }) => !isBlank(body) || suggestion != null, "The comment is empty.")
  .refine(({ body, ask }) => !ask || !isBlank(body), "The question is empty.")
  .refine(({ anchor, quote }) => !(anchor && quote), "Name the passage with a quote or an anchor, not both.")
  .refine(({ quote, occurrence }) => quote || !occurrence, "An occurrence needs a quote.")
  .refine(
    ({ anchor, quote, suggestion }) => anchor || quote || suggestion == null,
    "A suggestion needs a passage to replace.",
  )
  .refine(
    ({ anchor, quote, replyTo }) => !((anchor || quote) && replyTo),
    "A reply cannot quote a passage. It uses its thread's passage.",
  );

type Input = z.infer<typeof commentInput>;
type Draft = Pick<Input, "body" | "suggestion"> & { anchor?: Anchor | null } & Pick<
    NewComment,
    "reviewId" | "version" | "replyTo" | "decision" | "ask" | "askerIds"
  >;

/** `repeatKey` must be secret where the text is, since the id would confirm a guess at it. */
const repeatIdOf = (userId: string, repeatKey: string, said: object) =>
  digestOf([userId, repeatKey, { ...said, version: 0 }]).slice(0, 24);

/** The same draft with the same `repeatKey` is stored once. */
export function appendComment(transaction: Transaction, kind: KindName, draft: Draft, repeatKey: string) {
  const salt = saltFor(transaction, kind);
  return storeComment(transaction, draft, salt, repeatIdOf(transaction.actor.userId, repeatKey + salt, draft));
}

async function storeComment(transaction: Transaction, draft: Draft, salt: string, repeatId?: string) {
  const { db, projectId } = transaction;
  const { body, anchor, suggestion, ...placement } = draft;
  const people = body.includes("@") ? (await peopleOf(db, projectId)).filter(({ role }) => role) : [];
  const mentions = findMentions(body, people).map(({ userIds }) => userIds);
  if (mentions.length > 0) await shareWithMentioned(transaction, draft.reviewId, mentions);
  const comment = {
    ...placement,
    mentionIds: [...new Set(mentions.flat())],
    bodyRef: transaction.put(removeCredentials(body), salt),
    anchorRef: anchor ? transaction.put(anchor, salt) : null,
    suggestionRef: suggestion == null ? null : transaction.put(removeCredentials(suggestion), salt),
  };
  const command = { type: "add", comment } as const;
  return repeatId ? transaction.execute(comments, repeatId, command) : transaction.open(comments, newId(), command);
}

async function threadOf(transaction: Transaction, reviewId: string, commentId: string) {
  const comment = await transaction.load(comments, commentId);
  if (comment?.reviewId !== reviewId) throw new Refusal("not_found", "This review has no such comment to reply to.");
  return comment.replyTo ?? comment.id;
}

/** Includes the span in the source, so that mapping it to a later version need not parse this one. */
async function anchorOf({ app }: Context, row: ReviewRow, version: number, input: Input) {
  const { quote, occurrence } = input;
  const anchor = quote
    ? anchorOfQuote((await openDocument(app, row, version)).mapOf(), quote, occurrence ?? undefined)
    : input.anchor;
  // A page that does not know of the erasure yet must not store the passage again.
  if (anchor && versionOf(row.snapshot, version).erased) return placeholderOf("anchor") as Anchor;
  if (!anchor) return anchor;
  const source = !anchor.file && (await openText(app, row, version))?.spanOf(anchor);
  if (source) return { ...anchor, source };
  // An agent may quote its own copy of the text, which still holds what the server removed.
  const { prefix, suffix, file } = anchor;
  const { base } = versionOf(row.snapshot, version);
  return {
    ...anchor,
    ...(file && base && { file: { ...file, commit: base.commit } }),
    quote: removeCredentials(anchor.quote),
    prefix: removeCredentials(prefix),
    suffix: removeCredentials(suffix),
  };
}

export async function addComment(context: Context, { requestId, ...input }: Input) {
  const { app, actor } = context;
  const row = await findReviewFor(context, "comment", input.reviewId);
  const { id: reviewId, projectId, snapshot } = row;
  // Checked before the write too, since the error for a missing quote reveals what the text holds.
  if (input.quote || input.anchor) await authorize(app.db, actor, "comment", projectId);
  const salt = saltFor({ secret: app.secret, projectId, actor }, snapshot.kind);
  const repeatId = requestId && repeatIdOf(actor.userId, requestId + salt, input);
  // A repeated request succeeds even if a new version has dropped the quote.
  if (input.quote && repeatId && (await app.db.comment.count({ where: { id: repeatId } }))) return { id: repeatId };
  const version = input.version ? versionOf(snapshot, input.version).number : currentVersion(snapshot).number;
  const anchor = await anchorOf(context, row, version, input);
  return write(context, "comment", projectId, async (transaction) => {
    const replyTo = input.replyTo ? await threadOf(transaction, reviewId, input.replyTo) : null;
    const { body, suggestion } = input;
    const draft = { reviewId, body, suggestion, anchor, version, replyTo, decision: null };
    const answered = replyTo && input.replyTo ? await answeredBy(transaction, reviewId, replyTo, input.replyTo) : [];
    const marks = {
      ...(input.ask && { ask: input.ask }),
      ...(answered.length > 0 && { askerIds: [...new Set(answered.map(({ byId }) => byId))] }),
    };
    const isRepeat = repeatId && (await transaction.load(comments, repeatId));
    const { id } = await storeComment(transaction, { ...draft, ...marks }, salt, repeatId);
    if (input.ask)
      await transaction.execute(reviews, reviewId, { type: "ask", commentId: id, threadId: replyTo ?? id });
    if (answered.length > 0 && !isRepeat)
      await transaction.execute(reviews, reviewId, {
        type: "answer_questions",
        commentIds: answered.map((ask) => ask.id),
      });
    return { id };
  });
}
