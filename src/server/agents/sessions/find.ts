import { idOfOwnSession } from "@/lib/agents/sessions/id";
import {
  hasExited,
  isReachable,
  type Session,
  type SessionDetails,
  takesMessages,
} from "@/lib/agents/sessions/session";
import { existing } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import { notFound } from "@/server/identity/auth/permissions";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import type { Transaction } from "@/server/platform/events/transaction";
import { agentSessions } from "../areas";

/** Checks no permission. */
export async function findSession(db: Db, id: string) {
  const row = await db.agentSession.findUnique({ where: { id }, select: ROW_FIELDS });
  if (!row) throw notFound();
  return typedRow(agentSessions, row);
}

export async function loadOwnSession(transaction: Transaction, id: string, deed: string): Promise<Session> {
  const session = existing(await transaction.load(agentSessions, id));
  if (session.ownerId !== transaction.actor.userId)
    throw new Refusal("forbidden", `Only an agent's owner can ${deed}.`);
  return session;
}

export const detailsOf = (transaction: Transaction, { detailsRef }: Session) =>
  transaction.readOne<SessionDetails>(detailsRef);

export const canReach = async (transaction: Transaction, session: Session) =>
  isReachable(await detailsOf(transaction, session));

export const canMessage = async (transaction: Transaction, session: Session) =>
  takesMessages(await detailsOf(transaction, session));

export async function requireReachable(transaction: Transaction, session: Session) {
  if (await canReach(transaction, session)) return;
  throw new Refusal(
    "conflict",
    "This agent takes no messages and cannot be stopped from here. That needs Countersign's hooks, and `countersign doctor` on its machine says what is missing.",
  );
}

/** The sessions that have not exited and whose present task this is, the one that worked last first. */
export async function sessionsOnTask(transaction: Transaction, taskId: string): Promise<Session[]> {
  const where = { projectId: transaction.projectId, completed: false, taskIds: { has: taskId } };
  const sessions: Session[] = [];
  for (const { id } of await transaction.db.agentSession.findMany({ where, select: { id: true } }))
    sessions.push(existing(await transaction.load(agentSessions, id)));
  return sessions
    .filter((session) => !hasExited(session) && session.taskIds.at(-1) === taskId)
    .sort((a, b) => (b.workedAt ?? "").localeCompare(a.workedAt ?? ""));
}

export async function presentTaskOf(transaction: Transaction, sessionId: string) {
  const id = idOfOwnSession({ projectId: transaction.projectId, userId: transaction.actor.userId }, sessionId);
  return (await transaction.load(agentSessions, id))?.taskIds.at(-1);
}
