import { z } from "zod";
import { traitsOf } from "@/lib/agents/makes";
import { resumeCommandFor } from "@/lib/agents/messages/words";
import { hasExited, type Session } from "@/lib/agents/sessions/session";
import { filledTextField, idField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { isFinished } from "@/lib/tasks/task";
import { notFound } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { MemberActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { tasks } from "@/server/tasks/areas";
import { agentSessions } from "../areas";
import { detailsOf, findSession, loadOwnSession, requireReachable, sessionsOnTask } from "../sessions/find";
import { queueMessage } from "./store";

const MAX_UNDELIVERED = 100;

export const sendInput = z.object({
  id: idField,
  text: filledTextField("The message", LIMITS.message),
  /** A task in the backlog, which the agent takes up with this message. */
  taskId: idField.optional(),
});

const countUndelivered = ({ db }: Transaction, { id }: Session) =>
  db.message.count({ where: { conversationId: id, delivery: "sent" } });

async function requireTakesMessages(transaction: Transaction, session: Session) {
  const { db } = transaction;
  await requireReachable(transaction, session);
  const { make } = await detailsOf(transaction, session);
  const { name, resume, takesMessages } = traitsOf(make);
  if (!takesMessages)
    throw new Refusal("conflict", `${name} takes no messages from here. Write to it in its terminal.`);
  const conversation = await db.conversation.findUnique({ where: { id: session.id }, select: { clientId: true } });
  if (hasExited(session) || !conversation) {
    const command = conversation ? resumeCommandFor(conversation.clientId, make) : resume.slice(0, -1);
    throw new Refusal("conflict", `This session has ended, so the message was not sent. To resume it, run: ${command}`);
  }
  if ((await countUndelivered(transaction, session)) >= MAX_UNDELIVERED)
    throw new Refusal("conflict", `${MAX_UNDELIVERED} messages are waiting for this agent, which is the limit.`);
}

async function giveTask(transaction: Transaction, session: Session, taskId: string) {
  const task = await transaction.load(tasks, taskId);
  if (!task) throw notFound();
  if (task.status !== "new" || isFinished(task))
    throw new Refusal("conflict", "This task is no longer in the backlog.");
  for (const other of await sessionsOnTask(transaction, taskId)) {
    if (other.id === session.id) continue;
    if (other.status === "active" || (await countUndelivered(transaction, other)) > 0)
      throw new Refusal("conflict", "This task has been sent to another agent, which is still on it.");
  }
  await transaction.execute(tasks, taskId, { type: "assign", assigneeId: session.ownerId });
  await transaction.execute(agentSessions, session.id, { type: "join", taskId });
}

/** The text stays as it was typed, since an owner may hand their agent a token on purpose. */
export async function sendMessage(context: Context<MemberActor>, { id, text, taskId }: z.infer<typeof sendInput>) {
  const { projectId } = await findSession(context.app.db, id);
  return write(context, "message", projectId, async (transaction) => {
    const session = await loadOwnSession(transaction, id, "send it a message");
    await requireTakesMessages(transaction, session);
    if (taskId) await giveTask(transaction, session, taskId);
    const messageId = await queueMessage(transaction, session, { role: "reply", text });
    await transaction.execute(agentSessions, id, { type: "reply" });
    return { id: messageId as string };
  });
}
