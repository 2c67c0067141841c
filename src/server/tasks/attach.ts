// Moves a pending plan to the task that it is for.
import { z } from "zod";
import { existing } from "@/lib/platform/events/decider";
import { idField } from "@/lib/platform/fields";
import { MAX_QUERY_LENGTH } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import type { Target } from "@/lib/repositories/target";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Review } from "@/lib/reviews/review";
import { MAX_PER_PAGE } from "@/lib/tasks/board-address";
import { isFreeForPlan, type Task, type TaskSummary } from "@/lib/tasks/task";
import { notFound } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { assessVersion } from "@/server/reviews/assess";
import { readReview } from "@/server/reviews/find";
import { tasks } from "./areas";
import { findTask } from "./find";
import { openTaskForPlan } from "./for-plan";
import { listTasks } from "./list";

/** With no `taskId`, the plan gets a new task of its own. */
export const attachInput = z.object({ id: idField, taskId: idField.nullable() });

/** The plan opened it, and nobody has given it anything since. */
const isOnlyForPlan = (task: Task) => task.titledByPlan && !task.descriptionRef && task.approvals.length === 0;

async function requireFree(transaction: Transaction, taskId: string) {
  const task = await transaction.load(tasks, taskId);
  if (!task) throw notFound();
  if (!isFreeForPlan(task))
    throw new Refusal("conflict", "That task cannot take this plan: it is finished or blocked, or has a plan already.");
  return taskId;
}

async function assessFor(transaction: Transaction, { kind, ownerId, ...review }: Review, taskId: string) {
  const { contentRef, targetRef } = currentVersion(review);
  const [content, target] = [await transaction.readOne(contentRef), await transaction.readOne<Target>(targetRef)];
  return assessVersion(transaction, { kind, content, target, taskId, ownerId });
}

export async function attachPlan(context: Context, { id, taskId: chosenId }: z.infer<typeof attachInput>) {
  const { projectId } = await readReview(context, id);
  return write(context, "review", projectId, async (transaction) => {
    const review = existing(await transaction.load(reviews, id));
    if (!KIND_TRAITS[review.kind].opensTask || !review.taskId)
      throw new Refusal("invalid", "Only a plan can be attached to a task.");
    const former = existing(await transaction.load(tasks, review.taskId));
    if (chosenId ? chosenId === former.id : isOnlyForPlan(former)) return { taskId: former.id };
    if (review.state !== "pending")
      throw new Refusal("conflict", "A plan can be moved to another task only while it waits for a decision.");
    if (former.status === "blocked") throw new Refusal("conflict", "This plan's task is blocked. Resume it first.");
    const taskId = chosenId
      ? await requireFree(transaction, chosenId)
      : await openTaskForPlan(transaction, currentVersion(review).titleRef);
    await transaction.execute(reviews, id, {
      type: "attach",
      taskId,
      ...(await assessFor(transaction, review, taskId)),
    });
    await transaction.execute(tasks, former.id, { type: "advance", cause: "detached", to: "intaking" });
    if (isOnlyForPlan(former)) await transaction.execute(tasks, former.id, { type: "archive", reason: "duplicate" });
    return { taskId };
  });
}

const OFFERED = 6;

export const attachableInput = z.object({ id: idField, search: z.string().max(MAX_QUERY_LENGTH).default("") });

/** The tasks that could take the plan, and whether its present one would be left as a duplicate. */
export async function listAttachable(context: Context, { id, search }: z.infer<typeof attachableInput>) {
  const { projectId, snapshot } = await readReview(context, id);
  if (!snapshot.taskId) throw new Refusal("invalid", "This review has no task.");
  const items: TaskSummary[] = [];
  for (const phase of ["todo", "plan"] as const) {
    const found = await listTasks(context, { projectId, phase, search: search || undefined, limit: MAX_PER_PAGE });
    items.push(...found.items.filter(isFreeForPlan));
  }
  const isDuplicate = isOnlyForPlan((await findTask(context.app.db, snapshot.taskId)).snapshot);
  return { items: items.slice(0, OFFERED), hasMore: items.length > OFFERED, isDuplicate };
}
