// Withdraws an approval in the same transaction that invalidates it.
import { existing } from "@/lib/platform/events/decider";
import { lapseOf } from "@/lib/tasks/lapse";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { tasks } from "./areas";

export async function withdrawIfLapsed(transaction: Transaction, id: string) {
  const review = existing(await transaction.load(reviews, id));
  const reason = lapseOf(review, review.taskId ? await transaction.load(tasks, review.taskId) : null);
  if (reason) await transaction.execute(reviews, id, { type: "withdraw_approval", reason });
}

/** These can end a task's approval, or make its work unfinished again. */
const AFFECTS_APPROVAL = ["task.moved", "task.imported", "task.restored", "task.commit_seen"];

export async function withdrawLapsedApprovals(transaction: Transaction) {
  const { db, projectId } = transaction;
  const erased = transaction.eventsOf(reviews).filter(({ data }) => data.type === "review.version_erased");
  const moved = transaction.eventsOf(tasks).filter(({ data }) => AFFECTS_APPROVAL.includes(data.type));
  const where = { projectId, state: "approved", taskId: { in: moved.map(({ streamId }) => streamId) } };
  const approved = moved.length > 0 ? await db.review.findMany({ where, select: { id: true } }) : [];
  for (const id of new Set([...erased.map(({ streamId }) => streamId), ...approved.map(({ id }) => id)])) {
    await withdrawIfLapsed(transaction, id);
  }
}
