// The server never opens a repository, so a checkout reports what became of its tasks' branches.
import { z } from "zod";
import { commitField, idField } from "@/lib/fields";
import { sourceFields } from "@/lib/review/source";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { ROW_FIELDS, tasks } from "../events/areas";
import { write } from "../events/write";
import { readableProjectId } from "../project/scope";
import { presentTasks } from "./present";
import { checkoutKeyOf, runOnTask } from "./run";

const MOST_TRACKED = 200;

export const checkoutInput = sourceFields.target.unwrap().pick({ machine: true, repository: true });

export const branchesInput = checkoutInput.extend({
  reports: z
    .array(z.object({ id: idField, commit: commitField.optional(), fate: z.enum(["merged", "gone"]).optional() }))
    .max(MOST_TRACKED),
});

/** The tasks of the caller's checkout that are not closed, the newest first. */
export async function tasksOfCheckout(context: Context<AgentActor>, checkout: z.infer<typeof checkoutInput>) {
  const { app, actor } = context;
  const projectId = await readableProjectId(context, {});
  const where = { projectId, checkoutKey: checkoutKeyOf(actor.userId, checkout) };
  const rows = await app.db.task.findMany({
    where,
    orderBy: { position: "desc" },
    take: MOST_TRACKED,
    select: ROW_FIELDS,
  });
  return (await presentTasks(app.db, projectId, rows)).sort(
    (a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt),
  );
}

export const reportBranches = (context: Context<AgentActor>, { reports, ...checkout }: z.infer<typeof branchesInput>) =>
  write(context, "work", context.actor.projectId, async (transaction) => {
    for (const { id, commit, fate } of reports) {
      const task = await transaction.load(tasks, id);
      if (task?.checkoutKey !== checkoutKeyOf(context.actor.userId, checkout)) continue;
      if (commit) await runOnTask(transaction, task, { type: "seeCommit", commit });
      if (fate) await runOnTask(transaction, task, { type: "archive", reason: fate });
    }
  });
