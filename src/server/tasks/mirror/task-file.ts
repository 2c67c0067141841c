// A connector reports a Dev Flow file, and gets back any decision that it must write into it.
import { z } from "zod";
import { existing } from "@/lib/platform/events/decider";
import { idField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { titleOf } from "@/lib/platform/markdown/title";
import type { Target } from "@/lib/repositories/target";
import { currentVersion } from "@/lib/reviews/review";
import { sourceFields } from "@/lib/reviews/source";
import { requireState } from "@/lib/state-files/devflow/check";
import { fingerprintOf } from "@/lib/state-files/devflow/digests";
import type { State, TaskGateDecision } from "@/lib/state-files/devflow/schema";
import { type Decided, holdsDecision, isBoundTo, mayHaveCompacted } from "@/lib/state-files/devflow/write-back";
import { parseStateText } from "@/lib/state-files/text";
import { faultsField } from "@/lib/state-files/workbench/view";
import { importOf } from "@/lib/tasks/import";
import type { FileCondition, Mirror, TaskFile } from "@/lib/tasks/mirror";
import type { Task } from "@/lib/tasks/task";
import { requireOwnCheckout } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContents } from "@/server/platform/events/contents";
import type { Transaction } from "@/server/platform/events/transaction";
import { idFrom } from "@/server/platform/ids";
import { findCheckout } from "@/server/repositories/checkouts/find";
import { identifyTarget } from "@/server/repositories/identify";
import { reviews } from "@/server/reviews/areas";
import { tasks } from "../areas";
import { ask, proposalFor } from "../ask";
import { loadBody, runOnTask } from "../run";

export const taskFileInput = z.object({
  checkoutId: idField,
  name: z.string().min(1).max(255),
  found: z.discriminatedUnion("condition", [
    z.object({
      condition: z.literal("sound"),
      text: textField("The state file", LIMITS.stateFile),
      target: sourceFields.target.unwrap(),
    }),
    z.object({ condition: z.literal("invalid"), faults: faultsField }),
    z.object({ condition: z.literal("gone") }),
  ]),
});

async function requireCheckout(context: Context<AgentActor>, id: string) {
  requireOwnCheckout(context.actor, await findCheckout(context, "scan", id));
}

/** What the server has of a checkout's files, so that its connector sends only what differs. */
export async function listTaskFiles(context: Context<AgentActor>, { checkoutId }: { checkoutId: string }) {
  const { db } = context.app;
  await requireCheckout(context, checkoutId);
  const rows = await db.task.findMany({ where: { checkoutId }, select: ROW_FIELDS });
  const mirrored = rows.map((row) => typedRow(tasks, row).snapshot);
  const refOf = ({ mirror }: Task) => existing(mirror ?? null).fileRef;
  const read = await loadContents(db, context.actor.projectId, mirrored.map(refOf));
  return mirrored.map((task) => ({
    name: read<TaskFile>(refOf(task)).name,
    /** The file's digest, if the server is up to date with it and has nothing to write back. */
    settledAt: task.file === "sound" && task.writeBack !== "due" ? task.importKey : null,
  }));
}

/**
 * Keeps the open review if the file has only gained history. Questions get no review: they stay in the agent's chat.
 */
async function reviewFor(transaction: Transaction, task: Task, state: State, title: string, target: Target) {
  if (state.status !== "awaiting_approval") return null;
  if (task.review && fingerprintOf(await loadBody(transaction, task)) === fingerprintOf(state)) return task.review;
  const asking = proposalFor(state, title);
  return typeof asking === "string" ? null : ask(transaction, task.id, asking, target);
}

async function applyState(transaction: Transaction, task: Task, state: State, target: Target) {
  const parts = importOf(state, (value) => transaction.put(value));
  const wasGone = task.file === "gone" || task.archival?.reason === "removed";
  if (parts.importKey === task.importKey && state.revision === task.revision && !wasGone) return task;
  const title = await transaction.readOne(parts.titleRef);
  const review = await reviewFor(transaction, task, state, title, target);
  // With no checkout key, a merged or deleted branch does not archive the task, and `task assure` does not pick it.
  const place = { targetRef: transaction.put(target), checkoutKey: null };
  return runOnTask(transaction, task, { type: "import", ...parts, review, ...place });
}

async function recordOf(transaction: Transaction, decided: NonNullable<Mirror["decided"]>): Promise<Decided> {
  if ("gateRef" in decided) return transaction.readOne<TaskGateDecision>(decided.gateRef);
  const { resumeTo, reasonRef, ...stop } = decided;
  if (!resumeTo || !reasonRef) return stop;
  return { ...stop, resume: { resumeTo, resumeReason: await transaction.readOne(reasonRef) } };
}

/**
 * Returns the decision to write back, if the file is still as it was reviewed. Otherwise updates the task from the
 * file.
 */
async function syncWithFile(transaction: Transaction, before: Task, state: State, target: Target) {
  const { writeBack, mirror: { decided } = {} } = before;
  const record = decided && (await recordOf(transaction, decided));
  if (record && writeBack === "due" && isBoundTo(record, state)) return record;
  const task = await applyState(transaction, before, state, target);
  if (!record) return null;

  const isInFile = holdsDecision(state, record);
  if (writeBack === "due")
    await runOnTask(transaction, task, { type: "writeBack", outcome: isInFile ? "written" : "overtaken" });
  if (writeBack === "due" && isInFile && "review" in decided) {
    const { digest } = currentVersion(existing(await transaction.load(reviews, decided.review.id)));
    await transaction.execute(reviews, decided.review.id, { type: "deliver", digest, mode: null });
  }
  if (writeBack === "written" && !isInFile && !mayHaveCompacted(state, record)) {
    await runOnTask(transaction, task, { type: "writeBack", outcome: "lost" });
  }
  return null;
}

/** A file that has never been valid has a task too, on which its faults are shown. */
function openTask(transaction: Transaction, id: string, name: string) {
  const opening = { titleRef: transaction.put(titleOf(name)), titledByPlan: false, descriptionRef: null };
  return transaction.open(tasks, id, { type: "create", risk: "low", assigneeId: transaction.actor.userId, ...opening });
}

export async function reportTaskFile(context: Context<AgentActor>, input: z.infer<typeof taskFileInput>) {
  const { checkoutId, name, found } = input;
  await requireCheckout(context, checkoutId);
  const sound = found.condition === "sound" && { ...found, state: requireState(parseStateText(found.text)) };
  const id = idFrom(checkoutId, "dev-flow", name);
  return write(context, "scan", context.actor.projectId, async (transaction) => {
    const known = await transaction.load(tasks, id);
    if (!known && found.condition === "gone") return { decision: null };
    const task = known ?? (await openTask(transaction, id, name));
    const file: TaskFile = { name, faults: "faults" in found ? found.faults : [] };
    const condition: FileCondition = found.condition;
    const decision = sound
      ? await syncWithFile(transaction, task, sound.state, await identifyTarget(transaction, sound.target))
      : null;
    const synced = existing(await transaction.load(tasks, id));
    await runOnTask(transaction, synced, { type: "seeFile", checkoutId, condition, fileRef: transaction.put(file) });
    return { decision };
  });
}
