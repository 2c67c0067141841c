// A decision on a result is sent as a message if its agent is not waiting for it, which also wakes the agent.
import { cutToLimit } from "@/lib/agents/messages/message";
import { decisionNotice } from "@/lib/agents/messages/words";
import { existing, SYSTEM } from "@/lib/platform/events/decider";
import { currentVersion, isDecided } from "@/lib/reviews/review";
import type { TaskEvent } from "@/lib/tasks/events";
import { type Effect, jobOf } from "@/server/platform/effects/effect";
import { transact } from "@/server/platform/events/transact";
import type { Transaction } from "@/server/platform/events/transaction";
import { idFrom } from "@/server/platform/ids";
import { reviews } from "@/server/reviews/areas";
import { describeDecision } from "@/server/reviews/outcome";
import { waiterOn } from "@/server/reviews/waiters";
import { workersOn } from "./comments";
import { queueMessage, type SentDecision } from "./store";

/** A waiting agent collects a decision well within this time. */
export const COLLECTED_WITHIN_MS = 5_000;

async function send(transaction: Transaction, id: string) {
  const { db, projectId } = transaction;
  const review = existing(await transaction.load(reviews, id));
  if (!isDecided(review.state) || review.delivery) return;
  const { digest } = currentVersion(review);
  const messageId = idFrom("decision", digest);
  const isSent = await db.message.count({ where: { id: messageId } });
  const [session] = isSent || !review.taskId ? [] : await workersOn(transaction, review, review.taskId);
  if (!session) return;
  // What a token wrote is left out, so that none can prompt another member's agent.
  const told = await describeDecision(
    transaction,
    { id, projectId, snapshot: review },
    review.state,
    ({ byAgent }) => !byAgent,
  );
  if (review.state === "approved" && !told.feedback) return;
  const { text, isCut } = cutToLimit(decisionNotice(told.message));
  await transaction.execute(reviews, id, { type: "send_comments", digest, commentIds: told.commentIds });
  const whole = isCut ? `${text}\n\nThe rest is cut off. To read all of it: countersign result wait ${id}` : text;
  await queueMessage(transaction, session, {
    id: messageId,
    role: "notice",
    text: whole,
    decision: { id, digest, commentIds: told.commentIds },
  });
}

/** It runs twice, because an agent that is waiting at first can be gone before it has the decision. */
export const decisionEffect: Effect<{ projectId: string; id: string; delayMs: number }> = {
  name: "review.wake_agent",
  jobsFor({ projectId, data }) {
    const event = data as TaskEvent;
    if (event.type !== "task.result_judged" || !isDecided(event.result.state)) return [];
    return [0, COLLECTED_WITHIN_MS].map((delayMs) =>
      jobOf(decisionEffect, { projectId, id: event.result.id, delayMs }, delayMs),
    );
  },
  async run(app, { projectId, id, delayMs }) {
    if (delayMs === 0 && (await waiterOn(app.db, id))) return;
    await transact(app, projectId, SYSTEM, (transaction) => send(transaction, id));
  },
};

export async function confirmDecision(transaction: Transaction, { id, digest, commentIds }: SentDecision) {
  const review = existing(await transaction.load(reviews, id));
  if (currentVersion(review).digest === digest && isDecided(review.state))
    await transaction.execute(reviews, id, { type: "deliver", digest, mode: null, commentIds });
}
