import { useMutation, useQueryClient } from "@tanstack/react-query";
import { api, trpc } from "@/components/data/trpc";
import type { CommentView } from "@/lib/comment/comment";
import { applySuggestion } from "@/lib/markdown/suggestion";
import { useWriteOptions } from "../review-data";

/** Makes the next version from a suggestion, and resolves its thread. The mutation takes the current digest. */
export function useApplySuggestion({ id: commentId, reviewId: id, anchor, suggestion }: CommentView, number: number) {
  const queryClient = useQueryClient();
  return useMutation({
    ...useWriteOptions(id),
    async mutationFn(digest: string) {
      const [source, { html }] = await Promise.all([
        api.review.content.query({ id, number }),
        queryClient.fetchQuery(trpc.review.version.queryOptions({ id, number })),
      ]);
      const markdown = anchor && applySuggestion(source.markdown, html, anchor, suggestion ?? "");
      if (markdown === null) {
        throw new Error("This passage cannot be matched with the Markdown exactly. Make the change with Edit.");
      }
      await api.review.edit.mutate({ id, digest, markdown });
      await api.comment.resolve.mutate({ id: commentId, resolved: true });
    },
  });
}
