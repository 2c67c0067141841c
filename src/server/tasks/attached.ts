// An agent is not told that its plan has been attached to another task, and goes on naming the first.
import { sourceKeysOf } from "@/lib/reviews/source";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import type { Proposal } from "@/server/reviews/propose";
import { tasks } from "./areas";

export async function taskMeantBy(transaction: Transaction, proposal: Proposal) {
  const { db, projectId, actor } = transaction;
  const task = proposal.taskId && (await transaction.load(tasks, proposal.taskId));
  if (!task || task.plan) return proposal.taskId;
  const planned = await db.event.findFirst({
    where: { projectId, area: tasks.name, streamId: task.id, type: "task.planned" },
    orderBy: { sequence: "desc" },
  });
  const moved = planned && (await transaction.load(reviews, (planned.data as { plan: { id: string } }).plan.id));
  if (!moved?.taskId || moved.ownerId !== actor.userId) return task.id;
  // A task that is no duplicate may be meant by any other session, and by this one once its plan is decided.
  const isRevising =
    ["pending", "change_requested"].includes(moved.state) &&
    moved.sessionKey !== null &&
    moved.sessionKey === sourceKeysOf(actor.userId, proposal).sessionKey;
  return task.archival?.reason === "duplicate" || isRevising ? moved.taskId : task.id;
}
