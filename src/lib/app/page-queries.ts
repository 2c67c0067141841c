// The queries of each page's first paint. The page asks with these, and the server sends their answers inside its HTML.
import { fieldsIn, type SearchParams } from "@/lib/platform/search-params";
import { FILTERED_FIELDS, type ReviewFilter } from "@/lib/reviews/filter";
import type { PagedQueryName, QueryCall, QueryInput, QueryName } from "@/server/app/api/router-type";

export const query = <Name extends Exclude<QueryName, PagedQueryName>>(name: Name, input: QueryInput<Name>) =>
  ({ name, input }) as QueryCall<Name>;

const paged = <Name extends PagedQueryName>(name: Name, input: Extract<QueryInput<Name>, object>) => ({
  name,
  input,
  isPaged: true,
});

/** Every signed-in page has these. */
export const shellQueries = () => ({
  me: query("account.me", undefined),
  waitingIds: query("review.waitingIds", undefined),
  otherCount: query("inbox.count", undefined),
});

export const inboxQueries = (userId: string) => ({
  waiting: paged("review.list", { waitingForMe: true }),
  items: query("inbox.list", undefined),
  mine: paged("review.list", { ownerId: userId, state: "pending" }),
  toApply: paged("review.list", { ownerId: userId, toApply: true }),
});

/** What the inbox adds when nothing waits. */
export const clearInboxQueries = () => ({ recent: paged("review.list", {}) });

export const reviewListQueries = (search: SearchParams, projectId?: string) => ({
  reviews: paged("review.list", {
    ...(fieldsIn(search, FILTERED_FIELDS) as ReviewFilter),
    ...(projectId && { projectId }),
  }),
});

export const reviewQueries = (id: string) => ({ review: query("review.get", { id }) });

/** A version of a review, or how it differs `from` another. */
export interface Shown {
  version: number;
  from?: number;
}

export const versionQueries = (id: string, { version, from }: Shown) => ({
  content: query("review.version", { id, number: version }),
  diff: query("review.diff", { id, from: from ?? 0, to: version }),
});

export const overlapQueries = (id: string) => ({ overlaps: query("plan.overlaps", { id }) });

export const reviewDiffQueries = (id: string, { version, from }: Shown) => ({
  files: query("diff.get", { id, number: version, ...(from && { from }) }),
});

export const changeSetQueries = (id: string, shown: Shown) => ({
  changeSet: query("diff.changeSet", { id, number: shown.version }),
  ...reviewDiffQueries(id, shown),
});

/** For a result or an exemption. */
export const resultQueries = (id: string, shown: Shown) => ({
  result: query("result.get", { id, number: shown.version }),
  ...reviewDiffQueries(id, shown),
});

export const taskDiffQueries = (taskId: string) => ({ files: query("diff.get", { taskId }) });

export const taskSettingsQueries = (projectId: string) => ({ settings: query("task.settings", { projectId }) });

export const draftQueries = (id: string) => ({ draft: query("issue.get", { id }) });

export const checkoutQueries = (projectId: string) => ({ checkouts: query("checkout.list", { projectId }) });

export const scanQueries = (worktreeId: string) => ({ scan: query("harness.get", { worktreeId }) });

export const taskQueries = (taskId: string) => ({
  task: query("task.get", { id: taskId }),
  handOffs: query("handOff.list", { taskId }),
  outcome: query("outcome.get", { taskId }),
});

/** The sessions of a task, or else those of the project that are going on. */
export const sessionQueries = (projectId: string, taskId?: string) => ({
  sessions: query("session.list", { projectId, ...(taskId && { taskId }) }),
});

export const allSessionQueries = () => ({ sessions: query("session.list", {}) });

export const sessionPageQueries = (id: string, limit?: number) => ({
  session: query("session.get", { id, ...(limit && { limit }) }),
});

/** What the tabs above each of the board's views need. */
export const boardTabQueries = (projectId: string) => ({
  ...sessionQueries(projectId),
  workbench: query("workbench.get", { projectId }),
});

export function workbenchQueries(projectId: string, search: SearchParams) {
  const worktreeId = search.get("at");
  return {
    workbench: query("workbench.get", { projectId, ...(worktreeId && { worktreeId }) }),
    ...checkoutQueries(projectId),
  };
}

export const auditQueries = (filter: QueryInput<"audit.list">) => ({ entries: paged("audit.list", filter) });

export const setupQueries = (projectId: string) => ({ setup: query("setup.get", { projectId }) });

export const notificationQueries = () => ({ settings: query("notification.settings", undefined) });
