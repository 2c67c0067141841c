import type { StoredEvent } from "@/lib/platform/events/chain";
import { pseudonymized } from "@/lib/platform/events/pseudonym";
import { Refusal } from "@/lib/platform/refusal";
import type { TaskEvent } from "@/lib/tasks/events";
import type { Task } from "@/lib/tasks/task";
import { notFound, requireOwnTask } from "@/server/identity/auth/permissions";
import { readableProjectId } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, type Row, typedRow } from "@/server/platform/events/area";
import { memberErasuresIn } from "@/server/platform/events/pseudonyms";
import { selectStream } from "@/server/platform/events/sql";
import type { Transaction } from "@/server/platform/events/transaction";
import { tasks } from "./areas";

type TaskRow = Row<Task>;

/** Checks no permission: call `write` afterwards, or use `readTask`. */
export async function findTask(db: Db, id: string): Promise<TaskRow> {
  const row = await db.task.findUnique({ where: { id }, select: ROW_FIELDS });
  if (!row) throw notFound();
  return typedRow(tasks, row);
}

export async function readTask(context: Context, id: string): Promise<TaskRow> {
  const row = await findTask(context.app.db, id);
  await readableProjectId(context, row);
  return row;
}

/** The task's events, up to a position in its project's log. */
export async function eventsOf(db: Db, { projectId, id }: TaskRow, position = Number.POSITIVE_INFINITY) {
  const events = (await selectStream(db, projectId, tasks.name, id)).filter((event) => event.position <= position);
  if (events.length === 0) throw new Refusal("not_found", "The task did not exist yet at that position.");
  const erasures = await memberErasuresIn(db, projectId);
  return events.map((event) =>
    pseudonymized({ ...event, data: tasks.upcast(event.data as TaskEvent) }, erasures),
  ) as StoredEvent<TaskEvent>[];
}

/** A task that the caller may work on, as it is under the project's lock. */
export async function loadOwnTask({ actor }: Context, transaction: Transaction, id: string): Promise<Task> {
  const task = await transaction.load(tasks, id);
  if (!task) throw notFound();
  requireOwnTask(actor, task);
  return task;
}
