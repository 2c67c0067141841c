import type { ContentRef } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import type { Target } from "@/lib/repositories/target";
import { sessionKeyOf } from "@/lib/reviews/keys";
import { awaitedRefOf, currentVersion, type Review } from "@/lib/reviews/review";
import { isSamePlace } from "@/lib/reviews/source";
import { awaitsFirstPlan, type Task, takesPlan } from "@/lib/tasks/task";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { reviews } from "@/server/reviews/areas";
import { latestReview } from "@/server/reviews/find";
import type { StoredProposal } from "@/server/reviews/registry";
import { tasks } from "./areas";
import { taskOfPrompt, taskOfText } from "./mentioned";

declare module "@/server/platform/events/registry" {
  interface Registry {
    /** The id of the task that one of the caller's sessions is on. */
    presentTaskOf(transaction: Transaction, sessionId: string): Promise<string | undefined>;
  }
}

const hasSameTarget = async (transaction: Transaction, review: Review, { target }: StoredProposal) =>
  isSamePlace(await transaction.readOne<Target>(currentVersion(review).targetRef), target);

/** The task that the session's owner has sent it, if that has no plan yet. */
async function taskSentToSession(transaction: Transaction, { sessionId }: StoredProposal) {
  const taskId = sessionId && (await transaction.registry.presentTaskOf(transaction, sessionId));
  const task = taskId && (await transaction.load(tasks, taskId));
  return task && awaitsFirstPlan(task) && task.assigneeId === transaction.actor.userId ? task.id : null;
}

/** A session's next plan for the same place supersedes its last. */
async function taskOfSession(transaction: Transaction, plan: StoredProposal) {
  const { kind, sessionId } = plan;
  if (!sessionId) return null;
  const { db, projectId, actor } = transaction;
  const last = await latestReview(db, { projectId, kind, sessionKey: sessionKeyOf(actor.userId, sessionId) });
  return last && (await hasSameTarget(transaction, last, plan)) ? last.taskId : null;
}

/** A new plan ends the approval in force, and so stops whoever works under it. */
async function requireMayEndApproval(transaction: Transaction, { approval, assigneeId }: Task) {
  const { userId } = transaction.actor;
  if (!approval?.review || assigneeId === userId) return;
  if ((await transaction.load(reviews, approval.review.id))?.ownerId === userId) return;
  throw new Refusal(
    "forbidden",
    "This task has another member's approved plan, which a new one would end. Have a person assign the task to your member first, or leave the task out to start a new one.",
  );
}

/** The task that a plan belongs to: the one that it names or continues, or a new one if that is finished. */
export async function taskForPlan(
  transaction: Transaction,
  plan: StoredProposal,
  continued: Review | null,
): Promise<string> {
  const isRepeat = continued && awaitedRefOf(continued) === plan.contentRef;
  const isRevision = continued?.state === "pending" || continued?.state === "change_requested";
  const knownId =
    plan.taskId ??
    (isRepeat ? null : await taskOfPrompt(transaction, plan, isRevision)) ??
    continued?.taskId ??
    (await taskSentToSession(transaction, plan)) ??
    (await taskOfText(transaction, plan)) ??
    (await taskOfSession(transaction, plan));
  const known = knownId && (await transaction.load(tasks, knownId));
  // A rejection ends the task, and its agent may still come back to collect it.
  const collects =
    continued?.state === "rejected" &&
    isRepeat &&
    continued.ownerId === transaction.actor.userId &&
    (await hasSameTarget(transaction, continued, plan));
  if (known && takesPlan(known)) await requireMayEndApproval(transaction, known);
  if (known && (takesPlan(known) || collects)) return known.id;
  return openTaskForPlan(transaction, plan.titleRef);
}

export async function openTaskForPlan(transaction: Transaction, titleRef: ContentRef) {
  const opening = { titleRef, titledByPlan: true, descriptionRef: null, assigneeId: null };
  return (await transaction.open(tasks, newId(), { type: "create", risk: "low", ...opening })).id;
}
