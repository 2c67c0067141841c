import type { StoredEvent } from "@/lib/events/chain";
import { Refusal } from "@/lib/refusal";
import type { TaskEvent } from "@/lib/task/events";
import type { Task } from "@/lib/task/task";
import type { Context } from "../app";
import { authorize, notFound } from "../auth/permissions";
import type { Db } from "../db/client";
import { ROW_FIELDS, type Row, tasks, typedRow } from "../events/areas";
import { selectStream } from "../events/sql";

export type TaskRow = Row<Task>;

/** An agent's token says which project it means. */
export function projectIdOf({ actor }: Context, { projectId }: { projectId?: string }): string {
  const id = projectId ?? (actor.kind === "agent" ? actor.projectId : undefined);
  if (!id) throw new Refusal("invalid", "Name the project with projectId.");
  return id;
}

export async function readableProjectId(context: Context, input: { projectId?: string }) {
  const projectId = projectIdOf(context, input);
  await authorize(context.app.db, context.actor, "read", projectId);
  return projectId;
}

/** Checks no permission: follow it with `write`, or use `readTask`. */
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
  return events as StoredEvent<TaskEvent>[];
}
