import type { SessionCommand } from "@/lib/agents/sessions/decider";
import { sessionIdOf } from "@/lib/agents/sessions/id";
import { existing } from "@/lib/platform/events/decider";
import { isPrivate } from "@/lib/reviews/readers";
import type { Review } from "@/lib/reviews/review";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { agentSessions } from "../areas";

const RELEVANT_EVENTS = [
  "review.opened",
  "review.revised",
  "review.rejoined",
  "review.attached",
  "review.delivered",
  "review.withdrawn",
  "review.questions_received",
];

function commandFor({ id: reviewId, kind, taskId, delivery, withdrawal, isAnswering }: Review): SessionCommand {
  if (!delivery && !withdrawal && !isAnswering)
    return { type: "await", reviewId, taskId, isPrivate: isPrivate({ kind }) };
  return { type: "release", reviewId, resumes: !withdrawal || withdrawal.reason.endsWith("_in_terminal") };
}

/**
 * Pauses a session while it waits for a review, and resumes it afterwards, in the transaction that changes the review.
 */
export async function syncSessionsWithReviews(transaction: Transaction) {
  const events = transaction.eventsOf(reviews).filter(({ data }) => RELEVANT_EVENTS.includes(data.type));
  for (const id of new Set(events.map(({ streamId }) => streamId))) {
    const review = existing(await transaction.load(reviews, id));
    // A question that came as a message did not interrupt a wait.
    const isAside = !review.isAnswering && events.every(({ data }) => data.type === "review.questions_received");
    if (!review.sessionKey || isAside) continue;
    await transaction.execute(agentSessions, sessionIdOf(transaction.projectId, review.sessionKey), commandFor(review));
  }
}
