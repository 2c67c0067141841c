import { z } from "zod";
import { AGENT_KINDS, type InboxKind } from "@/lib/activity/inbox";
import { questionIn } from "@/lib/agents/messages/asks";
import { endingOf } from "@/lib/agents/messages/ending";
import { resumeCommandFor } from "@/lib/agents/messages/words";
import { hasExited } from "@/lib/agents/sessions/session";
import { existing } from "@/lib/platform/events/decider";
import { idField } from "@/lib/platform/fields";
import { groupBy } from "@/lib/platform/group";
import { renderMarkdown } from "@/lib/platform/markdown/render";
import { clip } from "@/lib/platform/text/clip";
import { lastMessagesOf } from "@/server/agents/messages/read";
import { withTaskTitles } from "@/server/agents/sessions/list";
import { presentSessions } from "@/server/agents/sessions/present";
import { projectsAllowing } from "@/server/identity/auth/permissions";
import type { MemberActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { InboxItem } from "@/server/platform/db/generated/client";
import { ROW_FIELDS } from "@/server/platform/events/area";
import { announceStaleTo } from "@/server/platform/realtime/io";
import { presentComments } from "@/server/reviews/comments/present";
import { countToApply } from "@/server/reviews/list";
import { presentReviews } from "@/server/reviews/present";
import { presentTasks } from "@/server/tasks/present";

/** Of each kind. */
const MAX_LISTED = 50;
const MAX_SHOWN = 400;

type Person = Context<MemberActor>;

const ownItems = async ({ app: { db }, actor }: Person) => ({
  userId: actor.userId,
  projectId: { in: await projectsAllowing(db, actor, "read") },
});

/** All that needs the person, apart from the reviews that wait for their decision. */
export async function countInbox(context: Person) {
  const { db } = context.app;
  const where = await ownItems(context);
  return (
    (await db.inboxItem.count({ where: { ...where, kind: { not: "replied" } } })) +
    (await countToApply(db, where.projectId.in, where.userId))
  );
}

const byId = <Row extends { id: string }>(rows: Row[]) => {
  const found = new Map(rows.map((row) => [row.id, row]));
  return (id: string | null) => existing(found.get(id ?? "") ?? null);
};

const named = (ids: (string | null)[]) => ({
  where: { id: { in: ids.filter((id) => id !== null) } },
  select: ROW_FIELDS,
});
const subjectsOf = (items: InboxItem[]) => named(items.map(({ subjectId }) => subjectId));

const baseOf = ({ subjectId: id, projectId, at, kind }: InboxItem) => ({
  id,
  projectId,
  kind: kind as InboxKind,
  at: at.toISOString(),
});

async function agentsIn(context: Person, projectId: string, items: InboxItem[]) {
  const { db } = context.app;
  const views = await presentSessions(db, projectId, await db.agentSession.findMany(subjectsOf(items)));
  const sessionOf = byId(await withTaskTitles(context, projectId, views));
  const messages = await lastMessagesOf(db, subjectsOf(items).where.id.in);
  const conversations = await db.conversation.findMany({ ...subjectsOf(items), select: { id: true, clientId: true } });
  return items.map((item) => {
    const session = sessionOf(item.subjectId);
    const clientId = hasExited(session) && conversations.find(({ id }) => id === session.id)?.clientId;
    // A process that vanished left no last words, so an earlier turn's would mislead.
    const message = session.failure === "vanished" || !session.shares ? undefined : messages.get(session.id);
    const isQuestion = item.kind === "question";
    const isShown = message && (isQuestion || item.kind === "failure");
    const excerpt = isShown ? (isQuestion ? questionIn(message) : endingOf(message, MAX_SHOWN)) : null;
    return {
      ...baseOf(item),
      session,
      excerpt,
      isPart: excerpt !== null && excerpt !== message?.trim(),
      html: excerpt && isQuestion ? renderMarkdown(excerpt).html : null,
      resumeCommand: clientId ? resumeCommandFor(clientId, session.make) : null,
    };
  });
}

async function mentionsIn({ app: { db } }: Person, projectId: string, items: InboxItem[]) {
  const commentOf = byId(await presentComments(db, projectId, await db.comment.findMany(subjectsOf(items))));
  const reviewOf = byId(
    await presentReviews(db, await db.review.findMany(named(items.map(({ reviewId }) => reviewId)))),
  );
  return items.map((item) => {
    const { body, authorId, byAgent, ask, askerIds } = commentOf(item.subjectId);
    const { id: reviewId, kind: reviewKind, title, ownerId } = reviewOf(item.reviewId);
    const excerpt = clip(body, MAX_SHOWN);
    const isAnswer = askerIds?.includes(item.userId);
    const deed = isAnswer ? "answered you" : ask && ownerId === item.userId ? "asked your agent" : "mentioned you";
    return { ...baseOf(item), reviewId, reviewKind, threadId: item.threadId, title, authorId, byAgent, excerpt, deed };
  });
}

async function tasksIn({ app: { db } }: Person, projectId: string, items: InboxItem[]) {
  const taskOf = byId(await presentTasks(db, projectId, await db.task.findMany(subjectsOf(items))));
  return items.map((item) => ({ ...baseOf(item), title: taskOf(item.subjectId).title, byId: item.byId }));
}

/** The oldest rows of each kind, and how many there are in all. */
export async function listInbox(context: Person) {
  const { db } = context.app;
  const own = await ownItems(context);
  async function listed<Row extends { at: string }>(
    kinds: InboxKind[],
    present: (context: Person, projectId: string, items: InboxItem[]) => Promise<Row[]>,
  ) {
    const where = { ...own, kind: { in: kinds } };
    const items = await db.inboxItem.findMany({ where, orderBy: { at: "asc" }, take: MAX_LISTED });
    const rows: Row[] = [];
    for (const [projectId, some] of groupBy(items, ({ projectId }) => projectId))
      rows.push(...(await present(context, projectId, some)));
    const total = items.length < MAX_LISTED ? items.length : await db.inboxItem.count({ where });
    return { rows: rows.sort((a, b) => a.at.localeCompare(b.at)), total };
  }
  const agents = await listed([...AGENT_KINDS], agentsIn);
  const mentions = await listed(["mention"], mentionsIn);
  const tasks = await listed(["task"], tasksIn);
  /** The sessions, reviews and tasks whose changes change a row. */
  const shownIds = [
    ...agents.rows.flatMap(({ id, session }) => [id, ...session.taskIds.slice(-1)]),
    ...mentions.rows.map(({ reviewId }) => reviewId),
    ...tasks.rows.map(({ id }) => id),
  ];
  return { agents, mentions, tasks, shownIds };
}

/** `at` is the row's as the person saw it, so that a newer question from the same agent stays. */
export const doneInput = z.object({ id: idField, at: z.iso.datetime() });

export async function markDone({ app: { db, io }, actor: { userId } }: Person, { id, at }: z.infer<typeof doneInput>) {
  await db.inboxItem.deleteMany({ where: { userId, subjectId: id, at: { lte: at } } });
  announceStaleTo(io, userId, "inbox");
}
