import { z } from "zod";
import { resumeNotice } from "@/lib/agents/messages/words";
import { idOfOwnSession } from "@/lib/agents/sessions/id";
import { hasExited, type Session } from "@/lib/agents/sessions/session";
import type { NewStop } from "@/lib/agents/stops/stop";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { existing } from "@/lib/platform/events/decider";
import { filledTextField, idField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { write } from "@/server/identity/auth/write";
import { namesIn } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { findTask } from "@/server/tasks/find";
import { agentSessions } from "../areas";
import { alertMachines, queueMessage } from "../messages/store";
import { canMessage, canReach, findSession, loadOwnSession, requireReachable, sessionsOnTask } from "../sessions/find";

const reason = filledTextField("The reason", LIMITS.label);
export const stopInput = z.object({ id: idField, reason });
export const stopTaskInput = z.object({ taskId: idField, reason });

export async function applyStop(transaction: Transaction, session: Session, stop: NewStop) {
  // What an earlier stop found running is out of date.
  if (session.stops.length === 0)
    await transaction.db.conversation.updateMany({ where: { id: session.id }, data: { commands: null } });
  // It would tell a stopped agent to carry on.
  const resumeNotices = { conversationId: session.id, role: "notice", commentId: null, delivery: "sent" };
  await transaction.db.message.deleteMany({ where: resumeNotices });
  await transaction.execute(agentSessions, session.id, { type: "stop", stop });
  alertMachines(transaction, session.ownerId);
}

/** Passes a person's stop on to the session that follows `/clear`. */
export async function inheritStop(
  transaction: Transaction,
  session: Session,
  { sessionId, liftedIds }: { sessionId: string; liftedIds: string[] },
) {
  const formerId = idOfOwnSession({ projectId: transaction.projectId, userId: session.ownerId }, sessionId);
  const former = await transaction.load(agentSessions, formerId);
  const found = former?.stops.find(({ id, taskId }) => taskId === null && !liftedIds.includes(id));
  if (!found) return;
  const { receivedAt, wasWorking, ...stop } = found;
  await applyStop(transaction, session, stop);
}

/** Returns how many of the task's agents it stopped, and how many cannot be reached. */
export async function stopAgentsOn(transaction: Transaction, taskId: string, stop: NewStop) {
  const counts = { stopped: 0, unreachable: 0 };
  for (const session of await sessionsOnTask(transaction, taskId)) {
    const isReached = await canReach(transaction, session);
    if (isReached) await applyStop(transaction, session, stop);
    counts[isReached ? "stopped" : "unreachable"]++;
  }
  return counts;
}

/** With `deed`, which is what the caller did, it tells an agent that was interrupted and is now free to go on. */
export async function liftStops(transaction: Transaction, session: Session, stopIds: string[], deed: string | null) {
  const { db, projectId, actor } = transaction;
  const after = await transaction.execute(agentSessions, session.id, { type: "liftStops", stopIds });
  alertMachines(transaction, session.ownerId);
  if (!deed || after.stops.length > 0 || hasExited(after) || !session.stops.some(({ wasWorking }) => wasWorking))
    return;
  if (!(await canMessage(transaction, after))) return;
  const by = (await namesIn(db, projectId))(actor.userId);
  await queueMessage(transaction, after, { role: "notice", text: resumeNotice(by, deed) });
}

const personalStop = (transaction: Transaction, reason: string): NewStop => ({
  id: newId(),
  cause: "stopped",
  taskId: null,
  byId: transaction.actor.userId,
  at: transaction.at,
  reasonRef: transaction.put(removeCredentials(reason)),
});

export async function stopSession(context: Context, { id, reason }: z.infer<typeof stopInput>) {
  const { projectId } = await findSession(context.app.db, id);
  await write(context, "stop", projectId, async (transaction) => {
    const session = existing(await transaction.load(agentSessions, id));
    if (hasExited(session)) throw new Refusal("conflict", "This session has ended, so there is nothing to stop.");
    await requireReachable(transaction, session);
    await applyStop(transaction, session, personalStop(transaction, reason));
  });
}

export async function stopTaskAgents(context: Context, { taskId, reason }: z.infer<typeof stopTaskInput>) {
  const { projectId } = await findTask(context.app.db, taskId);
  return write(context, "stop", projectId, (transaction) =>
    stopAgentsOn(transaction, taskId, personalStop(transaction, reason)),
  );
}

export const resumeInput = z.object({
  id: idField,
  /** The stops that the caller saw. With them, one that came later stays. */
  stopIds: z.array(idField).max(100).optional(),
});

export async function resumeSession(context: Context, { id, stopIds: seen }: z.infer<typeof resumeInput>) {
  const { projectId } = await findSession(context.app.db, id);
  await write(context, "stop", projectId, async (transaction) => {
    const session = await loadOwnSession(transaction, id, "resume it");
    const stopIds = session.stops.map(({ id }) => id).filter((each) => seen?.includes(each) ?? true);
    if (stopIds.length > 0) await liftStops(transaction, session, stopIds, "resumed you");
  });
}
