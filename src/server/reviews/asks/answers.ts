import { existing } from "@/lib/platform/events/decider";
import { stageOf } from "@/lib/reviews/asks/ask";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "../areas";

/**
 * The questions that the caller answers by replying to `namedId`: that one, and any other in its thread that the agent
 * has been given. Only the review's own agent answers.
 */
export async function answeredBy(transaction: Transaction, reviewId: string, threadId: string, namedId: string) {
  const { kind, userId } = transaction.actor;
  const review = kind === "agent" && existing(await transaction.load(reviews, reviewId));
  if (!review || review.ownerId !== userId) return [];
  return (review.asks ?? []).filter(
    (ask) => ask.id === namedId || (ask.threadId === threadId && ["sent", "received"].includes(stageOf(review, ask))),
  );
}
