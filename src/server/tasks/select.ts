// The query behind every list of tasks. It is one statement, so that its totals, rows and position agree.

import { type Column, searchWordsOf, type TaskFilter } from "@/lib/tasks/board";
import { type Order, positionIn } from "@/lib/tasks/order";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";
import type { Row } from "@/server/platform/events/area";
import { name, selectJson } from "@/server/platform/events/sql";
import { storable, UNASSIGNED } from "./listing";

const { sql } = Prisma;

/** A search sorts the matches that it counted if they fill at most this many pages. With more, an index soon finds a page. */
const MAX_SORTED_PAGES = 20;

interface TaskQuery extends TaskFilter {
  order?: Order;
  cursor?: string | null;
  /** For each column, or with `flat` for all of them together. */
  limit: number;
  flat: boolean;
}

interface Selection {
  /** The totals hold every change up to this position in the log. */
  position: number;
  /** They count every match, whatever the cursor. */
  totals: Partial<Record<Column, number>>;
  /** In the order that was asked for. */
  rows: Row[];
}

/** Each sorts as `taskKeyOf` does, and has an index. */
const SORTS: Record<Order, { by: Prisma.Sql; after(cursor: string): Prisma.Sql }> = {
  latest: { by: sql`position DESC`, after: (cursor) => sql`position < ${positionIn(cursor, "latest")}::bigint` },
  oldest: { by: sql`position`, after: (cursor) => sql`position > ${positionIn(cursor, "oldest")}::bigint` },
  risk: { by: sql`"riskKey"`, after: (cursor) => sql`"riskKey" > ${storable(cursor)}` },
  title: { by: sql`"titleKey"`, after: (cursor) => sql`"titleKey" > ${storable(cursor)}` },
};

/** The conditions that TaskCount can answer too. */
function fieldConditions(projectId: string, { column, status, risk, ownerId, assigneeId }: TaskFilter) {
  const assignee = assigneeId === null ? UNASSIGNED : assigneeId;
  return Object.entries({ projectId, boardColumn: column, status, risk, ownerId, assigneeId: assignee })
    .filter(([, value]) => value !== undefined)
    .map(([field, value]) => sql`${name(field)} = ${value}`);
}

/** The conditions that only TaskListing can answer. */
const rowConditions = ({ ids, search }: TaskFilter) => [
  ...(ids ? [sql`id = ANY(${ids})`] : []),
  ...searchWordsOf(search).map((word) => sql`text LIKE ${`%${storable(word).replace(/[%_\\]/g, "\\$&")}%`}`),
];

export async function selectTasks(db: Db, projectId: string, query: TaskQuery): Promise<Selection> {
  const { order = "latest", cursor, limit, flat } = query;
  const { by, after } = SORTS[order];
  const ofRows = rowConditions(query);
  const needsScan = ofRows.length > 0;
  const matches = Prisma.join([...ofRows, ...fieldConditions(projectId, query)], " AND ");

  const counts = needsScan
    ? sql`SELECT "boardColumn" AS lane, count(*) AS total, array_agg(position) AS positions
        FROM "TaskListing" WHERE ${matches} GROUP BY lane`
    : sql`SELECT "boardColumn" AS lane, sum(total) AS total FROM "TaskCount" WHERE ${matches} GROUP BY lane`;
  const pageWhere = (condition: Prisma.Sql) => sql`(
    SELECT id, position, "riskKey", "titleKey" FROM "TaskListing"
    WHERE "boardColumn" = lane AND ${condition} AND ${cursor ? after(cursor) : sql`true`} ORDER BY ${by} LIMIT ${limit})`;
  const maxSorted = MAX_SORTED_PAGES * limit;
  const page = needsScan
    ? sql`${pageWhere(sql`total <= ${maxSorted} AND "projectId" = ${projectId} AND position = ANY(positions)`)}
        UNION ALL ${pageWhere(sql`total > ${maxSorted} AND ${matches}`)}`
    : pageWhere(sql`total > 0 AND ${matches}`);

  const [selection] = await selectJson<Selection>(
    db,
    sql`WITH counts AS (${counts}), pages AS (
        SELECT page.* FROM counts, LATERAL (${page}) page ORDER BY ${by} LIMIT ${flat ? limit : null}
      ) SELECT position,
        (SELECT coalesce(json_object_agg(lane, total), '{}') FROM counts) AS totals,
        (SELECT coalesce(json_agg(json_build_object(
          'id', id, 'projectId', "projectId", 'position', position,
          'snapshot', (SELECT snapshot FROM "Task" WHERE id = pages.id)
        ) ORDER BY ${by}), '[]') FROM pages) AS rows
      FROM "LogHead" WHERE "projectId" = ${projectId}`,
  );
  return selection as Selection;
}
