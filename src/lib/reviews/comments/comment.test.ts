import { describe, test } from "vitest";
import { agentOf, givenFor, member, STREAM_ID, timeOf } from "@/lib/platform/events/given";
import { PLACEHOLDER_REFS } from "@/lib/platform/events/placeholders";
import { commentDecider, type NewComment } from "./comment";

const given = givenFor(commentDecider);

const reviewId = "review";
const comment: NewComment = {
  ...{ reviewId, version: 1, replyTo: null, decision: null, mentionIds: [] },
  ...{ bodyRef: "body", anchorRef: "anchor", suggestionRef: "suggestion" },
};
const added = { type: "comment.added", ...comment } as const;
const resolved = { type: "comment.resolved", reviewId } as const;
const [resolve, reopen] = [true, false].map((resolved) => ({ type: "resolve", resolved }) as const);

describe("adding", () => {
  test("a comment records who wrote it, when, and its place in the log", () => {
    given([])
      .when({ type: "add", comment }, member("grace"))
      .thenEvents([added])
      .thenState({ id: STREAM_ID, authorId: "grace", byAgent: false, at: timeOf(1), order: 1, resolvedById: null });
  });

  test("an agent's comment is marked as such", () => {
    given([]).when({ type: "add", comment }, agentOf("grace")).thenState({ authorId: "grace", byAgent: true });
  });

  test("a repeat does nothing", () => {
    given([added]).when({ type: "add", comment }).thenNothing();
  });
});

describe("resolving", () => {
  test("a thread records who resolved it, until it is reopened", () => {
    given([added]).when(resolve, member("grace")).thenEvents([resolved]).thenState({ resolvedById: "grace" });
    given([added, resolved])
      .when(reopen)
      .thenEvents([{ type: "comment.reopened", reviewId }])
      .thenState({ resolvedById: null });
  });

  test("asking for the state that it has does nothing", () => {
    given([added, resolved]).when(resolve, member("grace")).thenNothing();
    given([added]).when(reopen).thenNothing();
  });

  test("a reply cannot be resolved", () => {
    given([{ ...added, replyTo: "first" }])
      .when(resolve)
      .thenRefused("invalid", "the thread's first comment");
  });
});

describe("erasing", () => {
  test("only the named parts are replaced, each by a placeholder of its shape", () => {
    given([added])
      .when({ type: "erase", parts: ["body", "anchor"] })
      .thenEvents([{ type: "comment.erased", reviewId, parts: ["body", "anchor"] }])
      .thenState({ bodyRef: PLACEHOLDER_REFS.text, anchorRef: PLACEHOLDER_REFS.anchor, suggestionRef: "suggestion" });
  });

  test("naming no part does nothing", () => {
    given([added]).when({ type: "erase", parts: [] }).thenNothing();
  });
});
