import { digestOf } from "@/lib/platform/digest";
import type { Target } from "@/lib/repositories/target";
import { bodyOf, bodyRefsOf } from "@/lib/tasks/body";
import type { TaskCommand } from "@/lib/tasks/decide";
import type { Place, Task } from "@/lib/tasks/task";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { tasks } from "./areas";

/** Runs a command, and withdraws a review that the task no longer waits for. */
export async function runOnTask(transaction: Transaction, { id, review }: Task, command: TaskCommand): Promise<Task> {
  const task = await transaction.execute(tasks, id, command);
  if (review && review.id !== task.review?.id) {
    await transaction.execute(reviews, review.id, { type: "withdraw", reason: "task_moved" });
  }
  return task;
}

export const loadBody = async (transaction: Transaction, task: Task) =>
  bodyOf(task, await transaction.read(bodyRefsOf(task)));

// The key covers the member, so that nobody's agent can report on a teammate's checkout.
export const checkoutKeyOf = (
  userId: string,
  { machine, repository, folder = repository }: Pick<Target, "machine" | "repository" | "folder">,
) => digestOf([userId, machine, folder]);

export const placeOf = (
  transaction: Transaction,
  target?: Target | null,
  userId = transaction.actor.userId,
): Place => ({
  targetRef: target ? transaction.put(target) : null,
  checkoutKey: target ? checkoutKeyOf(userId, target) : null,
});

/** A content ref for each of the sections that is given. */
export const sectionRefs = (transaction: Transaction, sections: Record<string, object | undefined>) =>
  Object.fromEntries(
    Object.entries(sections).flatMap(([name, value]) => (value ? [[`${name}Ref`, transaction.put(value)]] : [])),
  );
