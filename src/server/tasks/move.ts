import { z } from "zod";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { filledTextField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { textIn } from "@/lib/platform/loose";
import { Refusal } from "@/lib/platform/refusal";
import { isTerminal, isWaiting, STATUSES, WORKING_STATUSES } from "@/lib/platform/workflow/lifecycle";
import type { Target } from "@/lib/repositories/target";
import { questionContent } from "@/lib/reviews/kinds/question";
import { contentFaults } from "@/lib/state-files/content";
import { DEV_FLOW } from "@/lib/state-files/devflow/format";
import { verdictsOf } from "@/lib/state-files/devflow/guards";
import type { Body } from "@/lib/state-files/devflow/schema";
import { isMirrored } from "@/lib/tasks/mirror";
import { requestedSteps } from "@/lib/tasks/moves";
import { standingStatus, type Task } from "@/lib/tasks/task";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { ask, proposalFor } from "./ask";
import { type ChangeInput, changeInput, changeTask } from "./change";
import { loadBody, runOnTask } from "./run";

const reason = filledTextField("The reason", LIMITS.label);

export const moveInput = changeInput.extend({
  to: z.enum(STATUSES),
  /** For blocked, cancelled and failed. */
  reason: reason.optional(),
  resumeTo: z.enum(WORKING_STATUSES).optional(),
  /** For an intake or shape decision, unless the task's Dev Flow state holds an open one. */
  question: questionContent.element.optional(),
});
export const blockInput = moveInput.omit({ to: true, question: true }).extend({ reason });
type Move = Omit<z.infer<typeof moveInput>, keyof ChangeInput>;

async function openReview(transaction: Transaction, task: Task, body: Body, { to, question }: Move) {
  const contractDigest = to === "awaiting_approval" ? textIn(body.shape?.contract?.digest) : undefined;
  const read = await transaction.read([task.titleRef, task.targetRef]);
  const asking = proposalFor({ ...body, status: to, contractDigest }, read(task.titleRef), question);
  if (typeof asking === "string") throw new Refusal("conflict", `The task cannot move to ${to}, as ${asking}.`);
  return { contractDigest, review: await ask(transaction, task.id, asking, read<Target>(task.targetRef)) };
}

async function move(transaction: Transaction, task: Task, request: Move) {
  const { to, reason, resumeTo } = request;
  const body = await loadBody(transaction, task);
  const verdicts = verdictsOf(body);
  if (isMirrored(task) && to === "blocked" && contentFaults(reason, DEV_FLOW.content).length > 0) {
    throw new Refusal("invalid", "The reason goes into the task's file, so it must not hold a credential.");
  }
  // Refuses an illegal move before a review is opened for it.
  if (isWaiting(to)) requestedSteps(task, to, verdicts);
  const keepsReview = task.review && standingStatus(task) === to;
  const waiting = isWaiting(to) && !keepsReview && (await openReview(transaction, task, body, request));
  const reasonRef =
    reason && (to === "blocked" || isTerminal(to)) ? transaction.put(removeCredentials(reason)) : undefined;
  await runOnTask(transaction, task, { type: "move", to, verdicts, resumeTo, reasonRef, ...waiting });
}

export const moveTask = (context: Context, input: z.infer<typeof moveInput>) =>
  changeTask(context, input, (transaction, task) => move(transaction, task, input));

export const resumeTask = (context: Context, input: ChangeInput) =>
  changeTask(context, input, (transaction, task) => {
    if (!task.resumeTo) throw new Refusal("conflict", `This task is ${task.status}, not blocked.`);
    return move(transaction, task, { to: task.resumeTo });
  });
