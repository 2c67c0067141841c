// A comment on a plan or a result whose decision the agent already has would never reach it, so it goes as a message.
import { cutToLimit } from "@/lib/agents/messages/message";
import { commentNotice } from "@/lib/agents/messages/words";
import type { Session } from "@/lib/agents/sessions/session";
import type { SessionFiles } from "@/lib/agents/sessions/work";
import { existing } from "@/lib/platform/events/decider";
import type { Anchor } from "@/lib/platform/markdown/anchor";
import { escapedName } from "@/lib/platform/text/escaped-name";
import type { Comment } from "@/lib/reviews/comments/comment";
import { sessionKeyOf } from "@/lib/reviews/keys";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Review } from "@/lib/reviews/review";
import { isFinished } from "@/lib/tasks/task";
import { namesIn } from "@/server/identity/projects/present";
import type { Transaction } from "@/server/platform/events/transaction";
import { comments, reviews } from "@/server/reviews/areas";
import { tasks } from "@/server/tasks/areas";
import { canMessage, sessionsOnTask } from "../sessions/find";
import { queueMessage } from "./store";

const hasAgentStarted = ({ kind, state, delivery, withdrawal }: Review) =>
  KIND_TRAITS[kind].wakesAgent
    ? delivery !== null && state !== "rejected"
    : KIND_TRAITS[kind].opensWriteGate &&
      (state === "approved" ? delivery !== null : withdrawal?.reason === "approved_in_terminal");

/** The last to have changed files, or else the plan's author. Others may only have been asked something in its worktree. */
async function likeliestWorker({ db }: Transaction, review: Review, sessions: Session[]) {
  const conversations = await db.conversation.findMany({ where: { id: { in: sessions.map(({ id }) => id) } } });
  const wrote = conversations.filter(({ files }) => files && (JSON.parse(files) as SessionFiles).total > 0);
  const authors = conversations.filter(({ userId, clientId }) => sessionKeyOf(userId, clientId) === review.sessionKey);
  const firstOf = (some: { id: string }[]) => sessions.find(({ id }) => some.some((each) => each.id === id));
  return firstOf(wrote) ?? firstOf(authors) ?? sessions[0];
}

/** Those in the middle of a turn, or else the one that did the work. */
export async function workersOn(transaction: Transaction, review: Review, taskId: string) {
  const sessions = [];
  for (const session of await sessionsOnTask(transaction, taskId))
    if (!session.stops.some(({ isHold }) => isHold) && (await canMessage(transaction, session))) sessions.push(session);
  const working = sessions.filter(({ status }) => status === "active");
  if (working.length > 0) return working;
  const worker = await likeliestWorker(transaction, review, sessions);
  return worker ? [worker] : [];
}

async function recipientsOf(transaction: Transaction, review: Review) {
  const task = review.taskId && hasAgentStarted(review) ? await transaction.load(tasks, review.taskId) : null;
  if (!task || isFinished(task) || ![task.plan?.id, task.result?.id].includes(review.id)) return [];
  return workersOn(transaction, review, task.id);
}

async function noticeOf(transaction: Transaction, { kind }: Review, comment: Comment) {
  const { db, projectId } = transaction;
  const { anchorRef } = comment.replyTo ? existing(await transaction.load(comments, comment.replyTo)) : comment;
  const read = await transaction.read([comment.bodyRef, comment.suggestionRef, anchorRef]);
  const by = (await namesIn(db, projectId))(comment.authorId);
  const { quote: passage, file } = read<Anchor>(anchorRef) ?? {};
  const what = KIND_TRAITS[kind].wakesAgent
    ? "the result that you submitted"
    : "the approved plan that you are working on";
  const on = file ? `${what}, at line ${file.line} of ${escapedName(file.path)}` : what;
  const { text, isCut } = cutToLimit(
    commentNotice({ by, on, body: read(comment.bodyRef), passage, suggestion: read(comment.suggestionRef) }),
  );
  return isCut ? `${text}\n\nThe rest is cut off. The review's page has all of it.` : text;
}

/** Only a signed-in person's comment is passed on, so that no token can prompt another member's agent. */
export async function passCommentsToAgents(transaction: Transaction) {
  if (transaction.actor.kind !== "member") return;
  for (const { streamId: commentId, data } of transaction.eventsOf(comments)) {
    if (data.type === "comment.erased") {
      const withDecision = { projectId: transaction.projectId, role: "notice", json: { contains: `"${commentId}"` } };
      await transaction.db.message.deleteMany({ where: { OR: [{ commentId }, withDecision] } });
    }
    if (data.type !== "comment.added" || data.decision) continue;
    const review = existing(await transaction.load(reviews, data.reviewId));
    const recipients = await recipientsOf(transaction, review);
    if (recipients.length === 0) continue;
    const text = await noticeOf(transaction, review, existing(await transaction.load(comments, commentId)));
    for (const session of recipients) await queueMessage(transaction, session, { role: "notice", text, commentId });
  }
}

/** Records on the plan that its agent has this comment. */
export async function confirmComment(transaction: Transaction, commentId: string) {
  const { reviewId, ask } = existing(await transaction.load(comments, commentId));
  if (ask)
    return void (await transaction.execute(reviews, reviewId, { type: "receive_questions", commentIds: [commentId] }));
  const review = existing(await transaction.load(reviews, reviewId));
  if (!hasAgentStarted(review)) return;
  const { digest, sentCommentIds = [] } = currentVersion(review);
  const commentIds = [...new Set([...sentCommentIds, commentId])];
  await transaction.execute(reviews, reviewId, { type: "send_comments", digest, commentIds });
  await transaction.execute(reviews, reviewId, { type: "deliver", digest, mode: null, commentIds: [commentId] });
}
