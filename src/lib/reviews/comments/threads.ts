import type { CommentView } from "./comment";

export interface Thread {
  first: CommentView;
  replies: CommentView[];
}

/** `comments` must be in their log order, which puts every reply after its thread's first comment. */
export function threadsOf(comments: CommentView[]): Thread[] {
  const threads = new Map<string, Thread>();
  for (const comment of comments) {
    if (comment.replyTo) threads.get(comment.replyTo)?.replies.push(comment);
    else threads.set(comment.id, { first: comment, replies: [] });
  }
  return [...threads.values()];
}

/** A decision's note is answered by the next version, so nobody has to resolve it. */
export const isOpen = ({ first, replies }: Thread) => !first.resolvedById && (!first.decision || replies.length > 0);
