// Moves a task when one of its reviews changes, in the same transaction.

import { existing } from "@/lib/platform/events/decider";
import { isTerminal } from "@/lib/platform/workflow/lifecycle";
import type { Target } from "@/lib/repositories/target";
import type { Answers } from "@/lib/reviews/kinds/kind";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, isDecided, type Review } from "@/lib/reviews/review";
import { verdictsOf } from "@/lib/state-files/devflow/guards";
import { answered } from "@/lib/state-files/devflow/questions";
import { taskGateDecisionOf } from "@/lib/state-files/devflow/task-gate";
import { ASKING } from "@/lib/tasks/reviews";
import { isFinished, type Task, takesPlan } from "@/lib/tasks/task";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { tasks } from "./areas";
import { loadBody, placeOf, runOnTask, sectionRefs } from "./run";

const NEW_VERSION = ["review.opened", "review.revised", "review.edited", "review.attached"];
const ENDING = ["review.decided", "review.withdrawn"];

async function applyPlan(transaction: Transaction, task: Task, review: Review) {
  const { number: version, digest, titleRef, targetRef, risk } = currentVersion(review);
  const target = await transaction.readOne<Target>(targetRef);
  return runOnTask(transaction, task, {
    type: "plan",
    plan: { id: review.id, version, digest },
    titleRef,
    assigneeId: review.ownerId,
    leastRisk: risk,
    ...(transaction.eventsOf(reviews).some(({ data }) => data.type === "review.attached") && { isAttached: true }),
    ...placeOf(transaction, target, review.ownerId),
  });
}

async function applyAnswer(transaction: Transaction, task: Task, { id, answersRef }: Review) {
  const routes = existing(ASKING[task.status] ?? null);
  const [answer] = Object.values((await transaction.readOne<Answers>(answersRef)) ?? {});
  const body = await loadBody(transaction, task);
  const sections = answer ? answered(body, answer, `review:${id}`) : {};
  if (Object.keys(sections).length > 0) {
    await runOnTask(transaction, task, {
      type: "setSections",
      contractChanged: false,
      ...sectionRefs(transaction, sections),
    });
  }
  // Words that name no profile do not select one.
  const cause = answer && (task.status !== "awaiting_profile_choice" || sections.shape) ? "answered" : "declined";
  const verdicts = verdictsOf({ ...body, ...sections });
  return runOnTask(transaction, task, { type: "advance", cause, to: routes[cause], verdicts });
}

async function applyOutcome(transaction: Transaction, task: Task, review: Review) {
  const { id, state, withdrawal } = review;
  if (!isDecided(state)) {
    const cause = withdrawal?.reason === "approved_in_terminal" ? withdrawal.reason : "withdrawn";
    return runOnTask(transaction, task, { type: "advance", cause, to: "intaking" });
  }
  if (task.status !== "awaiting_approval") return applyAnswer(transaction, task, review);
  const instructionRef = `review:${id}#version=${currentVersion(review).number}`;
  const record = taskGateDecisionOf(await loadBody(transaction, task), state, transaction.at, instructionRef);
  return runOnTask(transaction, task, { type: "passTaskGate", decision: state, gateRef: transaction.put(record) });
}

/** A blocked task can only move by resuming. It is blocked again afterwards, since nobody has lifted the block. */
async function settle(transaction: Transaction, task: Task, review: Review) {
  const { resumeTo, reasonRef } = task;
  const resumed = resumeTo
    ? await runOnTask(transaction, task, { type: "advance", cause: "resumed", to: resumeTo })
    : task;
  const settled = await applyOutcome(transaction, resumed, review);
  if (reasonRef && !isFinished(settled)) {
    await runOnTask(transaction, settled, { type: "move", to: "blocked", reasonRef, verdicts: {} });
  }
}

async function syncWithReview(transaction: Transaction, reviewId: string, hasNewVersion: boolean) {
  const review = existing(await transaction.load(reviews, reviewId));
  const { movesTask, opensTask } = KIND_TRAITS[review.kind];
  let task = review.taskId && movesTask ? await transaction.load(tasks, review.taskId) : null;
  if (!task) return;
  if (hasNewVersion && opensTask && takesPlan(task)) task = await applyPlan(transaction, task, review);
  const losesApproval =
    review.state === "withdrawn" && task.approval?.review?.id === review.id && !isTerminal(task.status);
  if (losesApproval || (review.state !== "pending" && task.review?.id === review.id))
    await settle(transaction, task, review);
}

export async function syncTasksWithReviews(transaction: Transaction) {
  const events = transaction.eventsOf(reviews);
  const idsOf = (types: string[]) =>
    events.filter(({ data }) => types.includes(data.type)).map(({ streamId }) => streamId);
  const revised = idsOf(NEW_VERSION);
  for (const id of new Set([...revised, ...idsOf(ENDING)])) await syncWithReview(transaction, id, revised.includes(id));
}
