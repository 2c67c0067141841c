import { useEffect, useMemo, useRef } from "react";
import { api } from "@/components/platform/data/trpc";
import { useDrafts, useJsonDraft } from "@/components/platform/data/use-draft";
import type { ReviewDetail } from "@/components/reviews/queries";
import { currentVersion } from "@/lib/reviews/review";
import { commentOf, passageCommentOf, replyDraftKey, saysSomething } from "../discussion/drafts";
import type { PassageDraft } from "../discussion/use-discussion";

/** The passage comments, suggestions and replies that this person has typed on a review, and not posted. */
export function useUnposted(review: ReviewDetail) {
  const { id, comments } = review;
  const [passages, storePassages] = useJsonDraft<PassageDraft[]>(`${id}:passages`);
  const threadIds = useMemo(
    () => new Map(comments.filter(({ replyTo }) => !replyTo).map((first) => [replyDraftKey(first), first.id])),
    [comments],
  );
  const [replies, dropReply] = useDrafts([...threadIds.keys()]);

  // The user can keep typing while drafts are posted. A draft that changed in that time is kept.
  const typed = useRef({ passages, replies });
  useEffect(() => {
    typed.current = { passages, replies };
  });
  function dropPassage(posted: PassageDraft) {
    const rest = typed.current.passages?.filter((draft) => draft !== posted) ?? [];
    typed.current.passages = rest;
    storePassages(rest.length > 0 ? rest : null);
  }

  const unposted = [
    ...(passages ?? []).map((draft) => ({ comment: passageCommentOf(id, draft), drop: () => dropPassage(draft) })),
    ...[...replies].map(([key, body]) => ({
      comment: commentOf(id, currentVersion(review).number, body, threadIds.get(key)),
      drop: () => typed.current.replies.get(key) === body && dropReply(key),
    })),
  ].filter(({ comment }) => saysSomething(comment));

  return {
    count: unposted.length,
    /** Disables actions that do not post the drafts. */
    obstacle: unposted.length > 0 && "Post or discard your draft comment first.",
    async postAll() {
      for (const { comment, drop } of unposted) {
        await api.comment.add.mutate(comment);
        drop();
      }
    },
  };
}

/** Whether the plan, issue draft or change set editor has unsaved edits for this review. */
export function useHasUnsavedEdit(id: string): boolean {
  return [useJsonDraft(`${id}:edit`), useJsonDraft(`${id}:issue-edit`), useJsonDraft(`changes:${id}`)].some(
    ([draft]) => draft !== null,
  );
}
