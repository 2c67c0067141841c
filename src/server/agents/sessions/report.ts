import { z } from "zod";
import { MAKE_IDS } from "@/lib/agents/makes";
import { SESSION_REPORTS } from "@/lib/agents/sessions/decider";
import { idOfOwnSession } from "@/lib/agents/sessions/id";
import type { Session, SessionDetails } from "@/lib/agents/sessions/session";
import { idField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { branchKeyOf } from "@/lib/repositories/renames";
import type { Target } from "@/lib/repositories/target";
import { sessionKeyOf } from "@/lib/reviews/keys";
import { kindsWith } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Review, type WithdrawalReason } from "@/lib/reviews/review";
import { sourceFields, sourceKeysOf } from "@/lib/reviews/source";
import { awaitsFirstPlan, isFinished, type Task } from "@/lib/tasks/task";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import type { Transaction } from "@/server/platform/events/transaction";
import { identifyTarget } from "@/server/repositories/identify";
import { reviews } from "@/server/reviews/areas";
import { kindIn } from "@/server/reviews/kind-sql";
import { waiterOn } from "@/server/reviews/waiters";
import { ACTIVE_AT, idleAtOf } from "@/server/tasks/activity";
import { tasks } from "@/server/tasks/areas";
import { agentSessions } from "../areas";
import { callBackAtTurnEnd } from "../messages/questions";
import { keepConversation, recordSaid } from "../messages/store";
import { holdIfCovered } from "../stops/holds";
import { inheritStop } from "../stops/stop";

const MAX_PLANS_SEARCHED = 50;

export const reportInput = z.object({
  sessionId: sourceFields.sessionId.unwrap(),
  target: sourceFields.target,
  role: z.string().min(1).max(200).optional(),
  client: z.string().min(1).max(200).optional(),
  make: z.enum(MAKE_IDS).optional(),
  event: z.enum(SESSION_REPORTS),
  machineTime: z.int().positive().optional(),
  /** The reviews whose dialog was open when this happened. With it, a late report cannot close a newer review. */
  answered: z.array(idField).max(100).optional(),
  shares: z.boolean().optional(),
  /** The prompt, the turn's last message or its error. */
  said: z.object({ text: textField("The message", LIMITS.message), isCut: z.boolean().optional() }).optional(),
  asks: z.boolean().optional(),
  isWatched: z.boolean().optional(),
  isBusy: z.boolean().optional(),
  /** The session that `/clear` ended in the same process, and the stops that were lifted there. */
  former: z.object({ sessionId: sourceFields.sessionId.unwrap(), liftedIds: z.array(idField) }).optional(),
});
type Input = z.infer<typeof reportInput>;

async function reasonToWithdraw(db: Db, review: Review, { event, answered }: Input): Promise<WithdrawalReason | null> {
  if (event === "ended") return "session_ended";
  if (!["prompted", "continued", "stopped"].includes(event)) return null;
  // If a session continues while its hook still waits, the prompt was answered in the terminal. With no waiter, nothing
  // is known.
  if (!(answered ? answered.includes(review.id) : await waiterOn(db, review.id))) return null;
  return currentVersion(review).requirement.terminalMayAnswer ? "answered_in_terminal" : "interrupted";
}

/** A session with no plan of its own works on the task of the latest plan for its worktree and branch. */
async function currentTaskId({ db, projectId, actor }: Transaction, event: Input["event"], target: Target | null) {
  if (!["prompted", "called"].includes(event) || !target) return null;
  const { worktreeKey, branchKey } = sourceKeysOf(actor.userId, { target });
  const nameKey = target.branch && branchKeyOf(target.branch);
  const [task] = await db.$queryRaw<{ snapshot: Task; activeAt: string }[]>`
    SELECT snapshot, ${ACTIVE_AT} AS "activeAt" FROM "Task" WHERE id = (
      SELECT "taskId" FROM (
        SELECT "taskId", "branchKey", "sortKey" FROM "Review"
        WHERE "projectId" = ${projectId} AND "worktreeKey" = ${worktreeKey} AND ${kindIn(kindsWith("opensTask"))}
        ORDER BY "sortKey" DESC LIMIT ${MAX_PLANS_SEARCHED}
      ) recent
      WHERE "branchKey" IS NOT DISTINCT FROM ${branchKey} OR "branchKey" = ${nameKey}
        OR (SELECT "movedToKey" FROM "Footprint" WHERE id = "taskId") = ${nameKey}
        OR (SELECT snapshot ->> 'renamedToKey' FROM "Task" WHERE id = "taskId") = ${nameKey}
      ORDER BY "sortKey" DESC LIMIT 1
    )`;
  // Joining an idle task would count as work on it, and so renew its approval.
  const isOpen = task?.snapshot.approval && !isFinished(task.snapshot) && idleAtOf(task.activeAt) > Date.now();
  return isOpen ? task.snapshot.id : null;
}

const ROLES = { prompted: "prompt", stopped: "answer", failed: "error" } as const;

/** A task that its owner has sent to the session stays its task until it has a plan, or has moved on. */
async function keepsSentTask(transaction: Transaction, id: string) {
  const taskId = (await transaction.load(agentSessions, id))?.taskIds.at(-1);
  const task = taskId && (await transaction.load(tasks, taskId));
  return Boolean(task && awaitsFirstPlan(task));
}

export async function recordReport(transaction: Transaction, input: Input) {
  const { sessionId, event: report, role = null, client, machineTime, shares, said, asks, isWatched, isBusy } = input;
  const target = input.target ? await identifyTarget(transaction, input.target) : null;
  const { projectId, actor, at } = transaction;
  const id = idOfOwnSession({ projectId, userId: actor.userId }, sessionId);
  const detailsRef = transaction.put({ role, target, client, make: input.make, shares } satisfies SessionDetails);
  const taskId = await currentTaskId(transaction, report, target);
  const command = {
    type: "report" as const,
    report,
    detailsRef,
    taskId: taskId && !(await keepsSentTask(transaction, id)) ? taskId : null,
    at,
    machineTime,
    asks,
    isWatched,
    isBusy,
  };
  const session: Session | null = await transaction.execute(agentSessions, id, command);
  if (!session || (shares === undefined && report !== "vanished")) return;
  await keepConversation(transaction, session, sessionId);
  if (said && machineTime && report in ROLES)
    await recordSaid(transaction, session, { ...said, machineTime, role: ROLES[report as keyof typeof ROLES] });
  if (input.former) await inheritStop(transaction, session, input.former);
  if (target && (report === "started" || report === "prompted")) await holdIfCovered(transaction, session, target);
}

export async function reportSession(context: Context<AgentActor>, input: Input) {
  const { projectId, userId } = context.actor;
  await write(context, "propose", projectId, async (transaction) => {
    await recordReport(transaction, input);
    const where = { projectId, sessionKey: sessionKeyOf(userId, input.sessionId), state: "pending" };
    for (const row of await transaction.db.review.findMany({ where, select: ROW_FIELDS })) {
      const reason = await reasonToWithdraw(transaction.db, typedRow(reviews, row).snapshot, input);
      if (reason) await transaction.execute(reviews, row.id, { type: "withdraw", reason });
    }
    if (input.event === "stopped") await callBackAtTurnEnd(transaction, where.sessionKey);
  });
}
