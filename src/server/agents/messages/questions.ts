// The messages that reviewers' questions need when the agent is not waiting on its review.

import { cutToLimit } from "@/lib/agents/messages/message";
import { sessionIdOf } from "@/lib/agents/sessions/id";
import { existing, SYSTEM } from "@/lib/platform/events/decider";
import { stageOf } from "@/lib/reviews/asks/ask";
import { returnNotice } from "@/lib/reviews/asks/words";
import type { ReviewEvent } from "@/lib/reviews/events";
import { PLAN } from "@/lib/reviews/kinds/plan";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import type { Review } from "@/lib/reviews/review";
import { type Effect, jobOf } from "@/server/platform/effects/effect";
import { transact } from "@/server/platform/events/transact";
import type { Transaction } from "@/server/platform/events/transaction";
import { idFrom } from "@/server/platform/ids";
import { comments, reviews } from "@/server/reviews/areas";
import { dueQuestions } from "@/server/reviews/asks/due";
import { latestReview } from "@/server/reviews/find";
import { waiterOn } from "@/server/reviews/waiters";
import { agentSessions } from "../areas";
import { canMessage } from "../sessions/find";
import { workersOn } from "./comments";
import { COLLECTED_WITHIN_MS } from "./decisions";
import { queueMessage } from "./store";

async function sendQuestion(transaction: Transaction, id: string, commentId: string) {
  const { db, projectId } = transaction;
  const review = existing(await transaction.load(reviews, id));
  const { kind, taskId, ownerId } = review;
  if (!KIND_TRAITS[kind].wakesAgent || !taskId) return;
  const workers = await workersOn(transaction, review, taskId);
  const session = workers.find((each) => each.ownerId === ownerId && each.stops.length === 0);
  const snapshot = { ...review, asks: review.asks?.filter((ask) => ask.id === commentId && ask.stage === "asked") };
  const questions = session && (await dueQuestions(db, { id, projectId, snapshot }));
  if (!session || !questions) return;
  if (await queueMessage(transaction, session, { role: "notice", text: cutToLimit(questions.message).text, commentId }))
    await transaction.execute(reviews, id, { type: "send_questions", commentIds: [commentId], byMessage: true });
}

/** An agent seldom waits on its result, so a question that no wait collects wakes it. It runs twice, as for a decision. */
export const questionEffect: Effect<{ projectId: string; id: string; commentId: string; delayMs: number }> = {
  name: "review.send_question",
  jobsFor({ projectId, streamId: id, data }) {
    const event = data as ReviewEvent;
    if (event.type !== "review.question_asked") return [];
    const { commentId } = event;
    return [0, COLLECTED_WITHIN_MS].map((delayMs) =>
      jobOf(questionEffect, { projectId, id, commentId, delayMs }, delayMs),
    );
  },
  async run(app, { projectId, id, commentId, delayMs }) {
    if (delayMs === 0 && (await waiterOn(app.db, id))) return;
    await transact(app, projectId, SYSTEM, (transaction) => sendQuestion(transaction, id, commentId));
  },
};

/** Calls an idle agent back to its review: once for its latest question, and once more when there is a decision. */
async function callBack(transaction: Transaction, review: Review | null, { isIdle = false } = {}) {
  if (!review?.isAnswering || !review.sessionKey || !KIND_TRAITS[review.kind].opensWriteGate) return;
  const session = await transaction.load(agentSessions, sessionIdOf(transaction.projectId, review.sessionKey));
  if (!session || session.stops.length > 0 || !(await canMessage(transaction, session))) return;
  if (!isIdle && (session.status === "active" || session.reviewId)) return;
  const given = (review.asks ?? []).filter(({ stage }) => stage !== "asked");
  const id = idFrom("call back", review.id, given.at(-1)?.id ?? "", review.state);
  if (await transaction.db.message.count({ where: { id } })) return;
  const unanswered = given.filter((ask) => stageOf(review, ask) === "received").map((ask) => ask.id);
  await queueMessage(transaction, session, { id, role: "notice", text: returnNotice(review.id, unanswered) });
}

/** A model may answer in prose, or forget to go back to waiting. Its last message is its owner's, and is not posted. */
export async function callBackAtTurnEnd(transaction: Transaction, sessionKey: string) {
  const { db, projectId } = transaction;
  await callBack(transaction, await latestReview(db, { projectId, sessionKey, kind: PLAN }), { isIdle: true });
}

/** A question's message quotes its thread, so it goes when any of that is erased. */
async function dropErased(transaction: Transaction, reviewId: string, commentId: string) {
  const { asks = [] } = existing(await transaction.load(reviews, reviewId));
  const { replyTo } = existing(await transaction.load(comments, commentId));
  const ids = asks
    .filter(({ byMessage, threadId }) => byMessage && threadId === (replyTo ?? commentId))
    .map(({ id }) => id);
  if (ids.length > 0) await transaction.db.message.deleteMany({ where: { commentId: { in: ids } } });
}

export async function followQuestions(transaction: Transaction) {
  for (const { streamId, data } of transaction.eventsOf(comments))
    if (data.type === "comment.erased") await dropErased(transaction, data.reviewId, streamId);
  for (const { streamId, data } of transaction.eventsOf(reviews))
    if (data.type === "review.decided") await callBack(transaction, await transaction.load(reviews, streamId));
}
