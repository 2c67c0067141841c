import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { useReview } from "@/components/reviews/queries";
import { useWriteOptions } from "../review-data";
import { useLostResponse } from "../use-lost-response";
import type { NewComment } from "./drafts";

/** Posts a composer's current `comment`. `onPosted` should clear the composer. */
export function usePost(comment: NewComment, onPosted: () => void) {
  const { me } = usePeople();
  const comments = useReview(comment.reviewId).data?.comments ?? [];
  const [countBefore, setCountBefore] = useState(0);
  const adding = useMutation(
    trpc.comment.add.mutationOptions({ ...useWriteOptions(comment.reviewId), onSuccess: onPosted }),
  );
  const isInDiscussion = ({ body, replyTo = null, suggestion = null }: NewComment) =>
    comments
      .slice(countBefore)
      .filter(({ authorId }) => authorId === me.id)
      .some((own) => own.body === body && own.replyTo === replyTo && own.suggestion === suggestion);
  const error = useLostResponse(adding, isInDiscussion, ({ body, suggestion }) => {
    if (body === comment.body && suggestion === comment.suggestion) onPosted();
  });
  function send(sent: NewComment) {
    if (adding.isPending) return;
    setCountBefore(comments.length);
    adding.mutate(sent);
  }
  return {
    post: () => send(comment),
    ask: () => send({ ...comment, ask: true }),
    isPending: adding.isPending,
    error,
    reset: adding.reset,
  };
}
