import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";
import { trpc } from "@/components/data/trpc";
import type { Anchor } from "@/lib/markdown/anchor";
import { randomId, useWriteOptions } from "../review-data";

type NewComment = { body: string; version: number; replyTo?: string; anchor?: Anchor; suggestion?: string };

/** Adds a comment. Sending the same one again after a lost answer does not add it twice. */
export function usePost(reviewId: string, onPosted: () => void) {
  const unanswered = useRef<{ key: string; requestId: string }>(null);
  const { mutate, isPending, error, reset } = useMutation(
    trpc.comment.add.mutationOptions({
      ...useWriteOptions(reviewId),
      onSuccess() {
        unanswered.current = null;
        onPosted();
      },
    }),
  );
  function post(comment: NewComment) {
    if (isPending) return;
    const key = JSON.stringify(comment);
    if (unanswered.current?.key !== key) unanswered.current = { key, requestId: randomId() };
    mutate({ reviewId, ...comment, requestId: unanswered.current.requestId });
  }
  return { post, isPending, error, reset };
}
