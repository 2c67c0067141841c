import type { z } from "zod";
import { type ContentRef, type Decider, existing } from "@/lib/platform/events/decider";
import { PLACEHOLDER_REFS } from "@/lib/platform/events/placeholders";
import { Refusal } from "@/lib/platform/refusal";
import type { commentViewSchema } from "../schemas";

export type CommentView = z.infer<typeof commentViewSchema>;

interface CommentRefs {
  bodyRef: ContentRef;
  anchorRef: ContentRef | null;
  suggestionRef: ContentRef | null;
}

export type Comment = Omit<CommentView, "position" | CommentPart> & CommentRefs;

export type NewComment = Pick<
  Comment,
  "reviewId" | "version" | "replyTo" | "decision" | "mentionIds" | "ask" | "askerIds"
> &
  CommentRefs;
export type CommentPart = "body" | "anchor" | "suggestion";
export type CommentEvent =
  | ({ type: "comment.added" } & NewComment)
  | { type: "comment.resolved" | "comment.reopened"; reviewId: string }
  | { type: "comment.erased"; reviewId: string; parts: CommentPart[] };
type CommentCommand =
  | { type: "add"; comment: NewComment }
  | { type: "resolve"; resolved: boolean }
  | { type: "erase"; parts: CommentPart[] };

export const commentDecider: Decider<Comment, CommentCommand, CommentEvent> = {
  decide(comment, command) {
    if (command.type === "add") return comment ? [] : [{ type: "comment.added", ...command.comment }];
    const { replyTo, resolvedById, reviewId } = existing(comment);
    if (command.type === "erase")
      return command.parts.length > 0 ? [{ type: "comment.erased", reviewId, parts: command.parts }] : [];
    if (replyTo) throw new Refusal("invalid", "Resolve the thread's first comment, not a reply.");
    if (command.resolved === (resolvedById !== null)) return [];
    return [{ type: command.resolved ? "comment.resolved" : "comment.reopened", reviewId }];
  },

  evolve(comment, event, { id, at, actor, position }) {
    if (event.type === "comment.erased") {
      const placeholders = event.parts.map((part) => [
        `${part}Ref`,
        PLACEHOLDER_REFS[part === "anchor" ? part : "text"],
      ]);
      return { ...existing(comment), ...Object.fromEntries(placeholders) };
    }
    if (event.type !== "comment.added") {
      return { ...existing(comment), resolvedById: event.type === "comment.resolved" ? actor.userId : null };
    }
    const { type: _type, ...added } = event;
    return {
      ...added,
      id,
      at,
      order: position,
      authorId: actor.userId,
      byAgent: actor.kind === "agent",
      resolvedById: null,
    };
  },
};
