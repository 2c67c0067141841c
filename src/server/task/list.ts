import { z } from "zod";
import { idField } from "@/lib/fields";
import { COLUMNS, type Column, matcherOf, taskKeyOf } from "@/lib/task/board";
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
});

export const listInput = filter.extend({
  column: z.enum(COLUMNS).optional(),
  cursor: z
    .string()
    .regex(/^\d{1,10}$/, "This is not a cursor.")
    .nullish(),
  limit: pageSize(50),
});
/** `flat` asks for a single list, whose column is null. */
export const boardInput = filter.extend({
  column: z.enum(COLUMNS).optional(),
  flat: z.boolean().optional(),
  limit: pageSize(20),
});

/** The first `limit` of each list, read in one trip. */
async function firstPages(db: Db, projectId: string, lists: Listed[][], limit: number) {
  const pages = lists.map((list) => list.slice(0, limit));
  const [result] = await db.$queryRaw<{ rows: string | null }[]>`
    SELECT json_agg(chosen)::text AS rows FROM (
      SELECT id, "projectId", position, snapshot FROM "Task" WHERE id = ANY(${pages.flat().map(({ id }) => id)})
    ) chosen`;
  const rows: Row[] = JSON.parse(result?.rows ?? "[]");
  const summaries = new Map((await presentTasks(db, projectId, rows)).map((task) => [task.id, task]));
  return pages.map((page, index) => {
    const last = (lists[index]?.length ?? 0) > limit && page.at(-1);
    return { items: page.flatMap(({ id }) => summaries.get(id) ?? []), nextCursor: last ? taskKeyOf(last) : null };
  });
}

/** The latest change first. `total` counts every match, whatever the cursor. */
export async function listTasks(context: Context, input: z.infer<typeof listInput>) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, input);
  const { matching } = await findListed(db, projectId, matcherOf(input));
  const before = Number(input.cursor);
  const rest = input.cursor ? matching.filter(({ position }) => position < before) : matching;
  const [page] = await firstPages(db, projectId, [rest], input.limit);
  return { items: page?.items ?? [], nextCursor: page?.nextCursor ?? null, total: matching.length };
}

/** Each column's count and first page. `task.list` with the column and its cursor continues it. */
export async function readBoard(context: Context, input: z.infer<typeof boardInput>) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, input);
  const { matching, position } = await findListed(db, projectId, matcherOf(input));
  const lists = new Map<Column | null, Listed[]>(input.flat ? [[null, []]] : COLUMNS.map((column) => [column, []]));
  for (const task of matching) lists.get(input.flat ? null : task.column)?.push(task);
  const pages = await firstPages(db, projectId, [...lists.values()], input.limit);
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
