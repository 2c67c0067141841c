import { type ContentRef, type Decider, existing } from "@/lib/platform/events/decider";
import { PLACEHOLDER_REFS } from "@/lib/platform/events/placeholders";
import type { Anchor } from "@/lib/platform/markdown/anchor";
import { Refusal } from "@/lib/platform/refusal";
import type { Decision } from "../review";

interface Placement {
  reviewId: string;
  /** The version that the writer was reading. */
  version: number;
  /** The thread's first comment; null for that comment itself. */
  replyTo: string | null;
  /** Set on the note that went with a decision. */
  decision: Decision | null;
  mentionIds: string[];
}

interface CommentRefs {
  bodyRef: ContentRef;
  anchorRef: ContentRef | null;
  suggestionRef: ContentRef | null;
}

interface CommentInfo extends Placement {
  id: string;
  authorId: string;
  byAgent: boolean;
  at: string;
  /** The log position at which it was added: the one order that everybody sees. */
  order: number;
  resolvedById: string | null;
}

export type Comment = CommentInfo & CommentRefs;

export interface CommentView extends CommentInfo {
  position: number;
  body: string;
  anchor: Anchor | null;
  /** Text to put in the anchored passage's place. Empty means: remove it. */
  suggestion: string | null;
}

export type NewComment = Placement & CommentRefs;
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
