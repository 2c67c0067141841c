// Keeps the inbox's rows, in the transaction that makes them needed or not.

import type { InboxKind } from "@/lib/activity/inbox";
import type { SessionEvent } from "@/lib/agents/sessions/decider";
import { hasExited, type Session } from "@/lib/agents/sessions/session";
import type { NewStop } from "@/lib/agents/stops/stop";
import { existing } from "@/lib/platform/events/decider";
import { mayRead } from "@/lib/reviews/readers";
import { isFinished } from "@/lib/tasks/task";
import { agentSessions } from "@/server/agents/areas";
import { Prisma } from "@/server/platform/db/generated/client";
import type { Transaction } from "@/server/platform/events/transaction";
import { announceStaleTo } from "@/server/platform/realtime/io";
import { comments, reviews } from "@/server/reviews/areas";
import { tasks } from "@/server/tasks/areas";

interface Item {
  userId: string;
  subjectId: string;
  kind: InboxKind;
  reviewId?: string;
  threadId?: string;
}

const announce = ({ afterCommit }: Transaction, userId: string) =>
  afterCommit.push(({ io }) => announceStaleTo(io, userId, "inbox"));

async function add(transaction: Transaction, { userId, subjectId, kind, reviewId, threadId }: Item) {
  const { db, projectId, actor, at } = transaction;
  await db.$executeRaw`
    INSERT INTO "InboxItem" ("userId", "subjectId", "projectId", kind, "reviewId", "threadId", "byId", at)
    VALUES (${userId}, ${subjectId}, ${projectId}, ${kind}, ${reviewId}, ${threadId}, ${actor.userId}, ${new Date(at)})
    ON CONFLICT ("userId", "subjectId") DO UPDATE SET kind = excluded.kind, "byId" = excluded."byId", at = excluded.at`;
  announce(transaction, userId);
}

async function remove(transaction: Transaction, where: Prisma.Sql) {
  const removed = await transaction.db.$queryRaw<Item[]>`DELETE FROM "InboxItem" WHERE ${where} RETURNING "userId"`;
  for (const { userId } of removed) announce(transaction, userId);
}

const about = (subjectId: string) => Prisma.sql`"subjectId" = ${subjectId}`;

/** Changes the rows' kind, or with null removes them. A row that has been marked as done stays away. */
async function relabel(transaction: Transaction, where: Prisma.Sql, kind: InboxKind | null) {
  if (!kind) return remove(transaction, where);
  const changed = await transaction.db.$queryRaw<Item[]>`
    UPDATE "InboxItem" SET kind = ${kind} WHERE ${where} RETURNING "userId"`;
  for (const { userId } of changed) announce(transaction, userId);
}

const needOf = ({ asks, failure }: Session): InboxKind | null => (failure ? "failure" : asks ? "question" : null);

const isFromTeammate = ({ byId, isHold }: NewStop, { ownerId }: Session) => byId !== ownerId && !isHold;

const addAgent = (transaction: Transaction, { id, ownerId }: Session, kind: InboxKind) =>
  add(transaction, { userId: ownerId, subjectId: id, kind });

const hasWaitingReply = async ({ db }: Transaction, { id }: Session) =>
  (await db.message.count({ where: { conversationId: id, role: "reply", delivery: "sent" } })) > 0;

const CHANGES_NEED = ["started", "resumed", "paused", "completed", "failed"].map((name) => `session.${name}`);

async function followSession(transaction: Transaction, session: Session, event: SessionEvent) {
  const { type } = event;
  const need = needOf(session);
  const isStopped = !hasExited(session) && session.stops.some((stop) => isFromTeammate(stop, session));
  const whenQuiet = isStopped ? "stopped" : null;
  const row = about(session.id);
  const isExit = type === "session.completed" || type === "session.exited";
  if (type === "session.reply_dropped" || (isExit && (await hasWaitingReply(transaction, session))))
    return addAgent(transaction, session, "undelivered");
  if (type === "session.stop_requested" && isFromTeammate(event, session))
    return addAgent(transaction, session, "stopped");
  if (CHANGES_NEED.includes(type) && need) return addAgent(transaction, session, need);
  if (CHANGES_NEED.includes(type) || type === "session.stop_lifted")
    return relabel(transaction, Prisma.sql`${row} AND kind <> 'undelivered'`, need ?? whenQuiet);
  if (type === "session.messaged") return relabel(transaction, row, "replied");
  if (type === "session.reply_delivered" && !(await hasWaitingReply(transaction, session)))
    return relabel(transaction, Prisma.sql`${row} AND kind IN ('undelivered', 'replied')`, whenQuiet);
  if (type === "session.joined_task" && transaction.actor.kind === "member")
    return remove(transaction, about(event.taskId));
}

async function followMentions(transaction: Transaction) {
  const { kind, userId } = transaction.actor;
  // A person who comments on a review, or decides it, has seen what was asked of them there.
  const seen = async (reviewId: string) =>
    kind === "member" && remove(transaction, Prisma.sql`"userId" = ${userId} AND "reviewId" = ${reviewId}`);
  for (const { streamId, data } of transaction.eventsOf(reviews)) {
    if (data.type === "review.voted" || data.type === "review.decided") await seen(streamId);
    if (data.type === "review.unshared" && "userId" in data)
      await remove(transaction, Prisma.sql`"userId" = ${data.userId} AND "reviewId" = ${streamId}`);
  }
  for (const { streamId: subjectId, data } of transaction.eventsOf(comments)) {
    if (data.type === "comment.resolved") await remove(transaction, Prisma.sql`"threadId" = ${subjectId}`);
    if (data.type === "comment.erased" && data.parts.includes("body")) await remove(transaction, about(subjectId));
    if (data.type !== "comment.added") continue;
    const { reviewId, replyTo, mentionIds, ask, askerIds = [] } = data;
    await seen(reviewId);
    const named = [...mentionIds, ...askerIds];
    if (named.length === 0 && !ask) continue;
    const review = existing(await transaction.load(reviews, reviewId));
    for (const mentioned of new Set(ask ? [...named, review.ownerId] : named)) {
      const isOwn = kind === "member" && mentioned === userId;
      if (isOwn || !mayRead(review, { kind: "member", userId: mentioned })) continue;
      const threadId = replyTo ?? subjectId;
      await add(transaction, { userId: mentioned, subjectId, kind: "mention", reviewId, threadId });
    }
  }
}

const MAY_FINISH = ["task.moved", "task.imported", "task.assured", "task.archived", "task.file_seen"];

async function followTasks(transaction: Transaction) {
  const { kind, userId } = transaction.actor;
  const events = transaction.eventsOf(tasks);
  const created = events.flatMap(({ streamId, data }) => (data.type === "task.created" ? streamId : []));
  for (const { streamId: subjectId, data } of events) {
    const isOver =
      data.type === "task.planned" ||
      data.type === "task.assigned" ||
      (MAY_FINISH.includes(data.type) && isFinished(existing(await transaction.load(tasks, subjectId))));
    if (isOver && !created.includes(subjectId)) await remove(transaction, about(subjectId));
    const assigneeId = (data.type === "task.created" || data.type === "task.assigned") && data.assigneeId;
    // An agent that takes a task for its own member is already at work on it.
    if (assigneeId && !(kind === "agent" && assigneeId === userId))
      await add(transaction, { userId: assigneeId, subjectId, kind: "task" });
  }
}

/** Tasks come first, since sending one to an agent assigns it and also clears it. */
export async function updateInbox(transaction: Transaction) {
  await followTasks(transaction);
  for (const { streamId, data } of transaction.eventsOf(agentSessions))
    await followSession(transaction, existing(await transaction.load(agentSessions, streamId)), data);
  await followMentions(transaction);
}
