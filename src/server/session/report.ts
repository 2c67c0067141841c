import { z } from "zod";
import { idField } from "@/lib/fields";
import { currentVersion, type Review, type WithdrawalReason } from "@/lib/review/review";
import { sessionKeyOf, sourceFields, sourceKeysOf } from "@/lib/review/source";
import { SESSION_REPORTS } from "@/lib/session/decider";
import type { SessionDetails } from "@/lib/session/session";
import { isFinished } from "@/lib/task/task";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import type { Db } from "../db/client";
import { agentSessions, ROW_FIELDS, reviews, typedRow } from "../events/areas";
import type { Transaction } from "../events/transaction";
import { write } from "../events/write";
import { announceFinish } from "../notification/finish";
import { latestReview } from "../review/find";
import { waiterOn } from "../review/waiters";
import { findTask } from "../task/find";
import { sessionIdOf } from "./follow";

export const reportInput = z.object({
  sessionId: sourceFields.sessionId.unwrap(),
  target: sourceFields.target,
  role: z.string().min(1).max(200).optional(),
  client: z.string().min(1).max(200).optional(),
  event: z.enum(SESSION_REPORTS),
  /** The reviews whose dialog was open when this happened. With it, a late report cannot close a newer review. */
  answered: z.array(idField).max(100).optional(),
});
type Input = z.infer<typeof reportInput>;

async function reasonToWithdraw(db: Db, review: Review, { event, answered }: Input): Promise<WithdrawalReason | null> {
  if (event === "ended") return "session_ended";
  if (!["prompted", "continued", "stopped"].includes(event)) return null;
  // A session that goes on while its hook still waits was answered at its terminal. With no waiter, nothing is known.
  if (!(answered ? answered.includes(review.id) : await waiterOn(db, review.id))) return null;
  return currentVersion(review).requirement.terminalMayAnswer ? "answered_in_terminal" : "interrupted";
}

/** A session that makes no plan itself works on the one that was last made in its worktree. */
async function taskAtHand({ db, projectId, actor }: Transaction, input: Input): Promise<string | null> {
  if (!["prompted", "called"].includes(input.event) || !input.target) return null;
  const { worktreeKey, branchKey } = sourceKeysOf(actor.userId, input);
  const taskId = (await latestReview(db, { projectId, worktreeKey, branchKey, kind: "plan" }))?.taskId;
  const task = taskId ? (await findTask(db, taskId)).snapshot : null;
  return task?.approval && !isFinished(task) ? task.id : null;
}

async function record(transaction: Transaction, input: Input) {
  const { sessionId, event: report, role = null, target = null, client } = input;
  const { projectId, actor, at } = transaction;
  const detailsRef = transaction.put({ role, target, ...(client && { client }) } satisfies SessionDetails);
  const command = { type: "report" as const, report, detailsRef, taskId: await taskAtHand(transaction, input), at };
  await transaction.execute(agentSessions, sessionIdOf(projectId, sessionKeyOf(actor.userId, sessionId)), command);
}

export async function reportSession(context: Context<AgentActor>, input: Input) {
  const { projectId, userId } = context.actor;
  await write(context, "propose", projectId, async (transaction) => {
    await record(transaction, input);
    const where = { projectId, sessionKey: sessionKeyOf(userId, input.sessionId), state: "pending" };
    for (const row of await transaction.db.review.findMany({ where, select: ROW_FIELDS })) {
      const reason = await reasonToWithdraw(transaction.db, typedRow(reviews, row).snapshot, input);
      if (reason) await transaction.execute(reviews, row.id, { type: "withdraw", reason });
    }
  });
  if (input.event === "stopped") await announceFinish(context, input.sessionId);
}
