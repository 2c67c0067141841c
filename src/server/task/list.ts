import { z } from "zod";
import { idField } from "@/lib/fields";
import { COLUMNS, type Column, matcherOf } from "@/lib/task/board";
import { LONGEST_KEY, ORDERS, type Order, sortedByKey, taskKeyOf } from "@/lib/task/order";
import { RISKS } from "@/lib/validation/risk";
import { STATUSES } from "@/lib/workflow/lifecycle";
import type { Context } from "../app";
import type { Db } from "../db/client";
import type { Row } from "../events/areas";
import { readableProjectId } from "../project/scope";
import { findListed, type Listed } from "./catalogue";
import { presentTasks } from "./present";

const MOST_PER_PAGE = 200;
const pageSize = (usual: number) => z.int().min(1).max(MOST_PER_PAGE).default(usual);

const filter = z.object({
  projectId: idField.optional(),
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
    .max(LONGEST_KEY)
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

async function findInOrder(db: Db, projectId: string, { order = "latest", ...wanted }: z.infer<typeof filter>) {
  const { matching, position } = await findListed(db, projectId, matcherOf(wanted));
  return {
    position,
    matching: order === "latest" ? matching : sortedByKey(matching, (task) => taskKeyOf(task, order)),
  };
}

/** The first `limit` of each list, read in one trip. */
async function firstPages(
  db: Db,
  projectId: string,
  lists: Listed[][],
  { limit, order }: { limit: number; order?: Order },
) {
  const pages = lists.map((list) => list.slice(0, limit));
  const [result] = await db.$queryRaw<{ rows: string | null }[]>`
    SELECT json_agg(chosen)::text AS rows FROM (
      SELECT id, "projectId", position, snapshot FROM "Task" WHERE id = ANY(${pages.flat().map(({ id }) => id)})
    ) chosen`;
  const rows: Row[] = JSON.parse(result?.rows ?? "[]");
  const summaries = new Map((await presentTasks(db, projectId, rows)).map((task) => [task.id, task]));
  return pages.map((page, index) => {
    const last = (lists[index]?.length ?? 0) > limit && page.at(-1);
    return {
      items: page.flatMap(({ id }) => summaries.get(id) ?? []),
      nextCursor: last ? taskKeyOf(last, order) : null,
    };
  });
}

/** The latest change first, unless `order` says otherwise. `total` counts every match, whatever the cursor. */
export async function listTasks(context: Context, input: z.infer<typeof listInput>) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, input);
  const { matching } = await findInOrder(db, projectId, input);
  const { cursor, order } = input;
  const first = cursor ? matching.findIndex((task) => taskKeyOf(task, order) > cursor) : 0;
  const rest = first === -1 ? [] : matching.slice(first);
  const [page] = await firstPages(db, projectId, [rest], input);
  return { items: page?.items ?? [], nextCursor: page?.nextCursor ?? null, total: matching.length };
}

/** Each column's count and first page. `task.list` with the column and its cursor continues it. */
export async function readBoard(context: Context, input: z.infer<typeof boardInput>) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, input);
  const { matching, position } = await findInOrder(db, projectId, input);
  const lists = new Map<Column | null, Listed[]>(input.flat ? [[null, []]] : COLUMNS.map((column) => [column, []]));
  for (const task of matching) lists.get(input.flat ? null : task.column)?.push(task);
  const pages = await firstPages(db, projectId, [...lists.values()], input);
  return {
    /** The totals hold every change up to this position. */
    position,
    columns: [...lists].map(([column, { length: total }], index) => ({
      column,
      total,
      items: pages[index]?.items ?? [],
      nextCursor: pages[index]?.nextCursor ?? null,
    })),
  };
}
