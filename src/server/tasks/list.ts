import { sum } from "es-toolkit";
import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { RISKS } from "@/lib/platform/validation/risk";
import { STATUSES } from "@/lib/platform/workflow/lifecycle";
import { COLUMNS, columnOf } from "@/lib/tasks/board";
import { MAX_PER_PAGE } from "@/lib/tasks/board-address";
import { type Board, keyIn, type Lane } from "@/lib/tasks/live-board";
import { MAX_KEY_LENGTH, ORDERS } from "@/lib/tasks/order";
import { readableProjectId } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import { presentTasks } from "./present";
import { selectTasks } from "./select";

const pageSize = (usual: number) => z.int().min(1).max(MAX_PER_PAGE).default(usual);

const filter = z.object({
  projectId: idField.optional(),
  ids: z.array(idField).max(MAX_PER_PAGE).optional(),
  status: z.enum(STATUSES).optional(),
  risk: z.enum(RISKS).optional(),
  ownerId: idField.optional(),
  assigneeId: idField.nullish(),
  search: z.string().max(200).optional(),
  order: z.enum(ORDERS).optional(),
});

export const listInput = filter.extend({
  column: z.enum(COLUMNS).optional(),
  cursor: z
    .string()
    .max(MAX_KEY_LENGTH)
    .regex(/\d{10}$/, "This is not a cursor.")
    .nullish(),
  limit: pageSize(50),
});
/** `flat` asks for a single list, whose column is null. */
export const boardInput = filter.extend({
  column: z.enum(COLUMNS).optional(),
  flat: z.boolean().optional(),
  limit: pageSize(20),
});

/** Each column's page, or with `flat` one page of them all. */
async function readLanes(context: Context, input: z.infer<typeof listInput>, flat = false): Promise<Board> {
  const { db } = context.app;
  const { limit, order } = input;
  const projectId = await readableProjectId(context, input);
  // One row more than a page shows whether there is a next one.
  const { position, totals, rows } = await selectTasks(db, projectId, { ...input, flat, limit: limit + 1 });
  const found = await presentTasks(db, projectId, rows);
  const columns = (flat ? [null] : COLUMNS).map((column) => {
    const tasks = found.filter((task) => !column || columnOf(task) === column);
    const last = tasks.length > limit && tasks[limit - 1];
    return {
      column,
      total: column ? (totals[column] ?? 0) : sum(Object.values(totals)),
      items: tasks.slice(0, limit),
      nextCursor: last ? keyIn(order)(last) : null,
    };
  });
  return { position, columns };
}

/** The latest change first, unless `order` says otherwise. `total` counts every match, whatever the cursor. */
export async function listTasks(context: Context, input: z.infer<typeof listInput>) {
  const [lane] = (await readLanes(context, input, true)).columns;
  const { items, nextCursor, total } = lane as Lane;
  return { items, nextCursor, total };
}

/** Each column's count and first page. `task.list` with the column and its cursor continues it. */
export const readBoard = (context: Context, input: z.infer<typeof boardInput>) => readLanes(context, input, input.flat);
