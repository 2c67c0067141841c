import type { TaskFilter } from "./board";

export const TASK_FILTER_FIELDS = ["search", "status", "risk", "ownerId", "assigneeId"] as const;

/** Stands in an address for the assignee null. */
export const NOBODY = "nobody";

export const TABLE_PAGE = 50;

export type BoardInput = TaskFilter & { projectId: string; flat?: boolean; limit?: number };

/** What the board at an address asks for. The server checks the values, and names a wrong one. */
export function boardInputOf(projectId: string, query: Pick<URLSearchParams, "get">): BoardInput {
  const isTable = query.get("view") === "table";
  // On the board, `column` only says which one a phone shows.
  const fields = isTable ? [...TASK_FILTER_FIELDS, "column"] : TASK_FILTER_FIELDS;
  const filter = Object.fromEntries(fields.map((field) => [field, query.get(field)]).filter(([, value]) => value));
  return {
    ...filter,
    ...(filter.assigneeId === NOBODY && { assigneeId: null }),
    ...(isTable && { flat: true, limit: TABLE_PAGE }),
    projectId,
  };
}
