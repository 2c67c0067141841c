import type { Checkout } from "@/connector/repositories/checkout";
import type { Client } from "@/connector/repositories/client";
import type { TaskInfo } from "@/lib/tasks/task";
import { currentTask } from "../sync";
import { changesSince } from "./changed-files";

export async function reportFootprint(client: Client, { worktree, branch, target }: Checkout, task: TaskInfo) {
  if (!task.approval?.review) return;
  const files = await changesSince(worktree, branch, task.approval.at);
  await client.outcome.report.mutate({ taskId: task.id, branch, files, target });
}

/** Reports the footprint of this worktree's current task, unless that task is done. */
export async function reportCurrentFootprint(client: Client, checkout: Checkout) {
  const task = await currentTask(client, checkout);
  if (task && !task.doneAt) await reportFootprint(client, checkout, task);
}
