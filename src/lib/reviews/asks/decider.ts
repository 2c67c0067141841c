import type { EventActor } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import { KIND_TRAITS } from "../kinds/traits";
import type { Review } from "../review";
import { type Ask, type AskStage, hasArrived, stageOf, takesQuestions } from "./ask";

const MAX_UNDELIVERED = 50;

export type AskCommand =
  | { type: "ask"; commentId: string; threadId: string }
  | { type: "send_questions"; commentIds: string[]; byMessage?: true }
  | { type: "receive_questions"; commentIds: string[] }
  | { type: "answer_questions"; commentIds: string[] };

export type AskEvent =
  | { type: "review.question_asked"; commentId: string; threadId: string }
  /** `byMessage`: to a session that was not waiting. */
  | { type: "review.questions_sent"; commentIds: string[]; byMessage?: true }
  | { type: "review.questions_received"; commentIds: string[] }
  | { type: "review.questions_answered"; commentIds: string[] };

function ask(review: Review, commentId: string, threadId: string, actor: EventActor): AskEvent[] {
  const { asks = [], kind } = review;
  if (actor.kind !== "member") throw new Refusal("forbidden", "Only a signed-in person can ask the agent.");
  if (asks.some(({ id }) => id === commentId)) return [];
  if (!KIND_TRAITS[kind].takesQuestions || review.byPerson)
    throw new Refusal("invalid", "Only an agent's plan or result takes questions. Post this as a comment.");
  if (!takesQuestions(review))
    throw new Refusal(
      "conflict",
      "This review is no longer pending, so it takes no questions. Post this as a comment.",
    );
  if (asks.filter((each) => !hasArrived(stageOf(review, each))).length >= MAX_UNDELIVERED)
    throw new Refusal("conflict", `${MAX_UNDELIVERED} questions are waiting for the agent. Post this as a comment.`);
  return [{ type: "review.question_asked", commentId, threadId }];
}

export function decideAsk(review: Review, command: AskCommand, actor: EventActor): AskEvent[] {
  if (command.type === "ask") return ask(review, command.commentId, command.threadId, actor);
  const named = new Set(command.commentIds);
  function moving(from: AskStage[], event: Exclude<AskEvent, { commentId: string }>): AskEvent[] {
    const commentIds = (review.asks ?? []).flatMap(({ id, stage }) =>
      named.has(id) && from.includes(stage) ? id : [],
    );
    return commentIds.length > 0 ? [{ ...event, commentIds }] : [];
  }
  switch (command.type) {
    case "send_questions": {
      // Sending again is recorded if the agent has come back since, because it takes the agent away again.
      const from: AskStage[] = review.isAnswering ? ["asked"] : ["asked", "sent"];
      const how = command.byMessage && { byMessage: command.byMessage };
      return review.state === "pending" ? moving(from, { type: "review.questions_sent", commentIds: [], ...how }) : [];
    }
    case "receive_questions":
      return moving(["sent"], { type: "review.questions_received", commentIds: [] });
    case "answer_questions":
      return moving(["asked", "sent", "received"], { type: "review.questions_answered", commentIds: [] });
  }
}

export function evolveAsks({ asks = [] }: Review, event: AskEvent, { userId }: EventActor): Partial<Review> {
  if (event.type === "review.question_asked")
    return { asks: [...asks, { id: event.commentId, threadId: event.threadId, byId: userId, stage: "asked" }] };
  const named = new Set(event.commentIds);
  const changed = (fields: Partial<Ask>) => ({
    asks: asks.map((each) => (named.has(each.id) ? { ...each, ...fields } : each)),
  });
  if (event.type === "review.questions_received") return changed({ stage: "received" });
  if (event.type === "review.questions_answered") return changed({ stage: "answered" });
  return event.byMessage
    ? changed({ stage: "sent", byMessage: true })
    : { ...changed({ stage: "sent" }), isAnswering: true };
}
