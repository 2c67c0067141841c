import type { Inputs } from "@/components/platform/data/trpc";
import type { CommentView } from "@/lib/reviews/comments/comment";
import type { PassageDraft } from "./use-discussion";

export type NewComment = Inputs["comment"]["add"];

export const boxDraftKey = (reviewId: string) => `${reviewId}:comment`;
export const replyDraftKey = ({ reviewId, id }: CommentView) => `${reviewId}:reply:${id}`;

// Every way of posting a draft must build the same request, or a retry after a lost response would post it twice.

export const commentOf = (reviewId: string, version: number, body: string, replyTo?: string): NewComment => ({
  reviewId,
  version,
  body,
  replyTo,
});

/** A suggestion that equals the quoted text is posted as a plain comment. */
export const passageCommentOf = (reviewId: string, { id: _id, suggestion, ...draft }: PassageDraft): NewComment => ({
  reviewId,
  ...draft,
  suggestion: suggestion === draft.anchor.quote ? undefined : suggestion,
});

export const saysSomething = ({ body, suggestion }: NewComment) => body.trim() !== "" || suggestion != null;
