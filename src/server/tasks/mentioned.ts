// The task that a plan is for, by what its prompt or its own text names.
import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import type { Target } from "@/lib/repositories/target";
import { isSamePlace } from "@/lib/reviews/source";
import { MAX_MENTIONS, type TaskMention, taskMentionsIn } from "@/lib/reviews/task-mentions";
import { isFreeForPlan, takesPlan } from "@/lib/tasks/task";
import type { Transaction } from "@/server/platform/events/transaction";
import type { StoredProposal } from "@/server/reviews/registry";
import { tasks } from "./areas";

/** The machine finds them, so that they work for a prompt that stays there. */
export const taskMentionsField = z
  .array(z.object({ id: idField.optional(), number: z.int32().positive().optional(), isCertain: z.boolean() }))
  .max(MAX_MENTIONS)
  .optional();

/** The one task of the project that the most certain mentions name. */
async function soleTask(transaction: Transaction, mentions: TaskMention[]) {
  const { db, projectId } = transaction;
  for (const isCertain of [true, false]) {
    const named = mentions.filter((mention) => mention.isCertain === isCertain);
    if (named.length === 0) continue;
    const OR = [
      { id: { in: named.flatMap(({ id }) => id ?? []) } },
      { number: { in: named.flatMap(({ number }) => number ?? []) } },
    ];
    const [row, other] = await db.taskNumber.findMany({ where: { projectId, OR }, take: 2 });
    // If some of the numbers are no tasks, the rest are likely not meant as tasks either.
    const isSole = row && !other && (isCertain || named.every(({ number }) => number === row.number));
    const task = isSole && (await transaction.load(tasks, row.id));
    if (row) return task ? { task, isCertain } : null;
  }
  return null;
}

/** A mention replaces a plan in play only if it is certain, and that plan is its own member's, for the same place. */
async function joinable(transaction: Transaction, plan: StoredProposal, mentions: TaskMention[]) {
  const { task, isCertain } = (await soleTask(transaction, mentions)) ?? {};
  if (!task || !takesPlan(task)) return null;
  const isOwn = task.assigneeId === transaction.actor.userId;
  // Its member's agent is at work on the next version.
  if (task.planState === "change_requested" && task.assigneeId && !isOwn) return null;
  if (isFreeForPlan(task)) return isCertain || isOwn || !task.assigneeId ? task.id : null;
  const isHere = plan.target && isSamePlace(await transaction.readOne<Target>(task.targetRef), plan.target);
  return isCertain && isOwn && isHere ? task.id : null;
}

/** `isRevision`: a remark on a plan under review moves it to another task only if it is certain to name one. */
export function taskOfPrompt(transaction: Transaction, plan: StoredProposal, isRevision: boolean) {
  const mentions = plan.taskMentions ?? taskMentionsIn(plan.request?.map(({ text }) => text).join("\n") ?? "");
  return joinable(transaction, plan, isRevision ? mentions.filter(({ isCertain }) => isCertain) : mentions);
}

export const taskOfText = (transaction: Transaction, plan: StoredProposal) =>
  joinable(transaction, plan, taskMentionsIn(transaction.registry.kinds[plan.kind].markdown(plan.content), true));
