import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { RISKS } from "@/lib/platform/validation/risk";
import { STATUSES } from "@/lib/platform/workflow/lifecycle";
import { COLUMNS, type Column, matcherOf } from "@/lib/tasks/board";
import { MAX_PER_PAGE } from "@/lib/tasks/board-address";
import { firstInOrder, MAX_KEY_LENGTH, ORDERS, taskKeyOf } from "@/lib/tasks/order";
import { readableProjectId } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";
import type { Row } from "@/server/platform/events/area";
import { selectJson } from "@/server/platform/events/sql";
import { type Found, findLatest, findListed, isLoaded, type Listed } from "./catalogue";
import { presentTasks } from "./present";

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

type Wanted = z.infer<typeof listInput>;

function find(db: Db, projectId: string, wanted: Wanted) {
  const { column, order = "latest", limit, cursor, ids, status, risk, ownerId, assigneeId, search } = wanted;
  const isPlain =
    order === "latest" && !(cursor || ids || status || risk || ownerId || search) && assigneeId === undefined;
  return isPlain && !isLoaded(projectId)
    ? findLatest(db, projectId, column ? [column] : COLUMNS, limit + 1)
    : findListed(db, projectId, matcherOf(wanted));
}

/** The page of each list that the cursor asks for, read in one trip. */
async function pagesOf(db: Db, projectId: string, lists: Listed[][], { limit, order, cursor }: Wanted) {
  const heads = lists.map((list) => firstInOrder(list, limit + 1, order, cursor ?? ""));
  const ids = heads.flatMap((head) => head.slice(0, limit).map(({ id }) => id));
  const rows = await selectJson<Row>(
    db,
    Prisma.sql`SELECT id, "projectId", position, snapshot FROM "Task" WHERE id = ANY(${ids})`,
  );
  const summaries = new Map((await presentTasks(db, projectId, rows)).map((task) => [task.id, task]));
  return heads.map((head) => {
    const last = head.length > limit && head[limit - 1];
    return {
      items: head.slice(0, limit).flatMap(({ id }) => summaries.get(id) ?? []),
      nextCursor: last ? taskKeyOf(last, order) : null,
    };
  });
}

/** Null is every column. */
const omittedFrom = ({ omitted }: Found, column: Column | null) =>
  (column ? [column] : COLUMNS).reduce((sum, each) => sum + (omitted?.get(each) ?? 0), 0);

/** The latest change first, unless `order` says otherwise. `total` counts every match, whatever the cursor. */
export async function listTasks(context: Context, input: Wanted) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, input);
  const found = await find(db, projectId, input);
  const [page] = await pagesOf(db, projectId, [found.matching], input);
  const total = found.matching.length + omittedFrom(found, null);
  return { items: page?.items ?? [], nextCursor: page?.nextCursor ?? null, total };
}

/** Each column's count and first page. `task.list` with the column and its cursor continues it. */
export async function readBoard(context: Context, input: z.infer<typeof boardInput>) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, input);
  const found = await find(db, projectId, input);
  const lists = new Map<Column | null, Listed[]>(input.flat ? [[null, []]] : COLUMNS.map((column) => [column, []]));
  for (const task of found.matching) lists.get(input.flat ? null : task.column)?.push(task);
  const pages = await pagesOf(db, projectId, [...lists.values()], input);
  return {
    /** The totals hold every change up to this position. */
    position: found.position,
    columns: [...lists].map(([column, { length }], index) => ({
      column,
      total: length + omittedFrom(found, column),
      items: pages[index]?.items ?? [],
      nextCursor: pages[index]?.nextCursor ?? null,
    })),
  };
}
