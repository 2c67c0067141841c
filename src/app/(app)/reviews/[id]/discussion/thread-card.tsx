import { useMutation } from "@tanstack/react-query";
import clsx from "clsx";
import { memo, useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { onDemand } from "@/components/platform/ui/on-demand";
import type { Span } from "@/lib/platform/markdown/anchor";
import type { CommentView } from "@/lib/reviews/comments/comment";
import { isOpen, type Thread } from "@/lib/reviews/comments/threads";
import { useWriteOptions } from "../review-data";
import { useLostResponse } from "../use-lost-response";
import { AskButton } from "./ask-button";
import { Comment } from "./comment";
import { commentOf, replyDraftKey } from "./drafts";
import { MentionBox } from "./mention-box";
import { Quote } from "./quote";
import type { DiscussionState } from "./use-discussion";
import { usePost } from "./use-post";

const ApplyActions = onDemand(() => import("./apply-actions"));

type ReplyBoxProps = { first: CommentView; version: number; hasFocus: boolean; onClose: () => void };

function ReplyBox({ first, version, hasFocus, onClose }: ReplyBoxProps) {
  const [body, setBody] = useDraft(replyDraftKey(first));
  function close() {
    setBody("");
    onClose();
  }
  const { post, ask, isPending, error } = usePost(commentOf(first.reviewId, version, body, first.id), close);
  const send = () => body.trim() && post();
  return (
    <>
      <MentionBox
        aria-label="Your reply"
        autoFocus={hasFocus}
        value={body}
        readOnly={isPending}
        onChange={setBody}
        onSubmit={send}
      />
      <ErrorNotice error={error} />
      <div className="flex flex-wrap justify-end gap-2">
        <Button size="sm" variant="ghost" onClick={close}>
          Discard
        </Button>
        <AskButton
          reviewId={first.reviewId}
          disabledReason={!body.trim() && "Write your question first."}
          onClick={ask}
        />
        <Button size="sm" variant="primary" busy={isPending} onClick={send}>
          Send reply
        </Button>
      </div>
    </>
  );
}

type ThreadCardProps = Thread & { place: Span | null | undefined; isActive: boolean } & Pick<
    DiscussionState,
    "version" | "editableDigest" | "actions"
  >;

function ThreadActions({ first, replies, version, place, editableDigest }: ThreadCardProps) {
  const { id, reviewId, resolvedById, suggestion } = first;
  const [hasDraft] = useDraft(replyDraftKey(first));
  const [isReplying, setIsReplying] = useState(false);
  const resolving = useMutation(trpc.comment.resolve.mutationOptions(useWriteOptions(reviewId)));
  const resolvingError = useLostResponse(resolving, ({ resolved }) => resolved === (resolvedById !== null));
  if (isReplying || hasDraft) {
    return (
      // Keep the box open after any input, even if it is emptied.
      <div className="flex flex-col gap-2" onInput={() => setIsReplying(true)}>
        <ReplyBox first={first} version={version} hasFocus={isReplying} onClose={() => setIsReplying(false)} />
      </div>
    );
  }
  return (
    <>
      <ErrorNotice error={resolvingError} />
      <div className="-mx-2 -my-1.5 flex flex-wrap">
        <Button size="sm" variant="ghost" onClick={() => setIsReplying(true)}>
          Reply
        </Button>
        {(resolvedById || isOpen({ first, replies })) && (
          <Button size="sm" variant="ghost" onClick={() => resolving.mutate({ id, resolved: !resolvedById })}>
            {resolvedById ? "Reopen" : "Resolve"}
          </Button>
        )}
        {suggestion !== null && place && editableDigest && !resolvedById && (
          <ApplyActions suggestion={first} digest={editableDigest} />
        )}
      </div>
    </>
  );
}

function Card(props: ThreadCardProps) {
  const { first, replies, place, version, isActive, actions } = props;
  const { mayWrite, nameOf } = usePeople();
  return (
    <article
      id={`thread-${first.id}`}
      tabIndex={-1}
      aria-current={isActive || undefined}
      className={clsx(
        "flex shrink-0 scroll-my-4 flex-col gap-2.5 rounded-lg border bg-raised p-3 text-sm outline-none [contain-intrinsic-height:auto_7rem] [content-visibility:auto]",
        isActive && "border-accent",
      )}
    >
      {first.anchor && (
        <Quote
          anchor={first.anchor}
          madeOn={first.version}
          shown={version}
          place={place}
          onShow={() => actions.showPassage(first.id, place)}
        />
      )}
      {[first, ...replies].map((comment) => (
        <Comment key={comment.id} comment={comment} />
      ))}
      {first.resolvedById && <p className="text-faint text-xs">Resolved by {nameOf(first.resolvedById)}</p>}
      {mayWrite && <ThreadActions {...props} />}
    </article>
  );
}

/** Each new comment rebuilds every `replies` array. Replies never change, so comparing the lengths is enough. */
export const ThreadCard = memo(
  Card,
  ({ replies: before, ...old }, { replies: after, ...now }) =>
    before.length === after.length && (Object.keys(now) as (keyof typeof now)[]).every((key) => old[key] === now[key]),
);
