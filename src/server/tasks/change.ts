import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import type { Task } from "@/lib/tasks/task";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { findTask, loadOwnTask } from "./find";
import { presentTask } from "./present";

/** With `revision` or `edition`, a change is made only if the task still has the one that the caller saw. */
export const changeInput = z.object({
  id: idField,
  revision: z.int().min(0).optional(),
  edition: z.int().min(0).optional(),
});
export type ChangeInput = z.infer<typeof changeInput>;

function requireUnchanged(task: Task, seen: ChangeInput) {
  for (const counter of ["revision", "edition"] as const) {
    if (seen[counter] === undefined || seen[counter] === task[counter]) continue;
    const now = `it is ${task.status}, at ${counter} ${task[counter]}`;
    throw new Refusal("conflict", `The task has changed since ${counter} ${seen[counter]}: ${now}. Read it again.`);
  }
}

export const summaryAfter = async ({ app: { db } }: Context, id: string) => presentTask(db, await findTask(db, id));

/** What every change to a task shares. Returns the task as it is afterwards. */
export async function changeTask(
  context: Context,
  input: ChangeInput,
  change: (transaction: Transaction, task: Task) => Promise<unknown>,
) {
  const { projectId } = await findTask(context.app.db, input.id);
  await write(context, "work", projectId, async (transaction) => {
    const task = await loadOwnTask(context, transaction, input.id);
    requireUnchanged(task, input);
    await change(transaction, task);
  });
  return summaryAfter(context, input.id);
}
