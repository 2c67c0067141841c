import { z } from "zod";
import { contentRefsOf } from "@/lib/platform/events/chain";
import { idField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { isWaiting } from "@/lib/platform/workflow/lifecycle";
import { sourceFields } from "@/lib/reviews/source";
import { requireState } from "@/lib/state-files/devflow/check";
import { parseStateText } from "@/lib/state-files/text";
import { requireRiskKept } from "@/lib/tasks/decide";
import { exportState } from "@/lib/tasks/export";
import { importOf } from "@/lib/tasks/import";
import { requireUnmirrored } from "@/lib/tasks/mirror";
import { authorize } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import { projectIdOf } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContents } from "@/server/platform/events/contents";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { identifyTarget } from "@/server/repositories/identify";
import { tasks } from "./areas";
import { ask, proposalFor } from "./ask";
import { eventsOf, loadOwnTask, readTask } from "./find";
import { placeOf, runOnTask } from "./run";

export const importInput = z.object({
  projectId: idField.optional(),
  /** The file's text, as JSON or YAML. */
  text: textField("The state file", LIMITS.stateFile),
  /** An imported task to bring up to date, instead of opening one. */
  id: idField.optional(),
  target: sourceFields.target,
});

/** The task that this same file was imported as, if it has not changed since. */
async function findSameImport({ db, projectId }: Transaction, importKey: string, revision: number) {
  const rows = await db.task.findMany({ where: { projectId, importKey }, select: ROW_FIELDS });
  const twins = rows.map((row) => typedRow(tasks, row).snapshot);
  return twins.find((task) => task.revision === revision && task.edition === 0 && !task.archival);
}

async function loadReplaceable(context: Context, transaction: Transaction, id: string) {
  const task = await loadOwnTask(context, transaction, id);
  requireUnmirrored(task);
  if (!task.importKey) throw new Refusal("conflict", "Only a task that was imported can be replaced by a file.");
  return task;
}

export async function importTask(context: Context, input: z.infer<typeof importInput>) {
  const projectId = projectIdOf(context, input);
  // Before the file is parsed, which can take seconds.
  await authorize(context.app.db, context.actor, "work", projectId);
  const state = requireState(parseStateText(input.text));
  return write(context, "work", projectId, async (transaction) => {
    const parts = importOf(state, (value) => transaction.put(value));
    const known = input.id
      ? await loadReplaceable(context, transaction, input.id)
      : await findSameImport(transaction, parts.importKey, state.revision);
    if (known?.importKey === parts.importKey) return { id: known.id };

    if (known) requireRiskKept(known, parts.risk, transaction.actor);
    const id = known?.id ?? newId();
    const title = await transaction.readOne(parts.titleRef);
    const asking = isWaiting(state.status) && proposalFor(state, title);
    const target = input.target && (await identifyTarget(transaction, input.target));
    const review = typeof asking === "object" ? await ask(transaction, id, asking, target) : null;
    const command = { type: "import" as const, ...parts, review, ...placeOf(transaction, target) };
    await (known ? runOnTask(transaction, known, command) : transaction.open(tasks, id, command));
    return { id };
  });
}

export async function exportTask(context: Context, { id, position }: { id: string; position?: number }) {
  const { db } = context.app;
  const row = await readTask(context, id);
  const events = await eventsOf(db, row, position);
  const refs = events.flatMap(({ data }) => contentRefsOf(data));
  return exportState(events, await loadContents(db, row.projectId, refs));
}
