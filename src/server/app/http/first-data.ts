import { firstWorktreeFor } from "@/lib/repositories/choose";
import type { ReviewFilter } from "@/lib/reviews/filter";
import { currentVersion } from "@/lib/reviews/review";
import { boardInputOf, tasksOfSessions } from "@/lib/tasks/board-address";
import type { RequestContext } from "@/server/platform/context";
import { appRouter } from "../api/router";
import { createCallerFactory } from "../api/trpc";

/** A query's answer, sent inside the page so that its first paint needs no further request. */
export interface FirstQuery {
  path: string;
  input?: object;
  /** The first page of an infinite query. */
  paged?: boolean;
  data: unknown;
}

const callerFor = createCallerFactory(appRouter);
type Api = ReturnType<typeof callerFor>;
type Load = (api: Api, id: string, userId: string, query: URLSearchParams) => Promise<FirstQuery[]>;

const reviewList = async (api: Api, input: ReviewFilter) => [
  { path: "review.list", input, paged: true, data: await api.review.list(input) },
];

const harnessStudio: Load = async (api, projectId, userId, query) => {
  const checkouts = await api.checkout.list({ projectId });
  const worktreeId = query.get("at") ?? firstWorktreeFor(userId, checkouts)?.id;
  return [
    { path: "checkout.list", input: { projectId }, data: checkouts },
    ...(worktreeId
      ? [{ path: "harness.get", input: { worktreeId }, data: await api.harness.get({ worktreeId }) }]
      : []),
  ];
};

/** Past this many lines, the page paints first and asks for the diff itself. */
const MAX_INLINED_ROWS = 12_000;

async function changeSetData(api: Api, projectId: string, input: { id: string; number: number; from?: number }) {
  const data = await api.changeSet.get(input);
  const isSmall = data.files.reduce((sum, { rows }) => sum + rows.length, 0) <= MAX_INLINED_ROWS;
  return [
    { path: "checkout.list", input: { projectId }, data: await api.checkout.list({ projectId }) },
    ...(isSmall ? [{ path: "changeSet.get", input, data }] : []),
  ];
}

/** By exported page; Harness Studio's views share its entry. Each input must equal the one that the page asks with. */
const PAGES: Record<string, Load> = {
  async "/"(api, _id, userId) {
    const waiting = await reviewList(api, { waitingForMe: true });
    const recent = waiting[0]?.data.items.length ? [] : await reviewList(api, {});
    const own = await reviewList(api, { ownerId: userId, state: "pending" });
    const approved = await reviewList(api, { ownerId: userId, toApply: true });
    return [...waiting, ...recent, ...own, ...approved];
  },
  "/projects/_": (api, projectId) => reviewList(api, { projectId }),
  "/account/notifications": async (api) => [{ path: "notification.settings", data: await api.notification.settings() }],
  "/projects/_/audit": async (api, projectId) => [
    { path: "audit.list", input: { projectId }, paged: true, data: await api.audit.list({ projectId }) },
  ],
  async "/projects/_/board"(api, projectId, _userId, query) {
    const input = boardInputOf(projectId, query);
    return [
      { path: "task.board", input, data: await api.task.board(input) },
      { path: "session.list", input: { projectId }, data: await api.session.list({ projectId }) },
      { path: "outcome.tallies", input: { projectId }, data: await api.outcome.tallies({ projectId }) },
    ];
  },
  async "/projects/_/board/agents"(api, projectId) {
    const sessions = await api.session.list({ projectId });
    const input = tasksOfSessions(projectId, sessions);
    return [
      { path: "session.list", input: { projectId }, data: sessions },
      { path: "task.board", input, data: await api.task.board(input) },
    ];
  },
  async "/projects/_/board/workbench"(api, projectId, _userId, query) {
    const worktreeId = query.get("at");
    const input = { projectId, ...(worktreeId && { worktreeId }) };
    return [
      { path: "workbench.get", input, data: await api.workbench.get(input) },
      { path: "checkout.list", input: { projectId }, data: await api.checkout.list({ projectId }) },
    ];
  },
  "/projects/_/settings/setup": async (api, projectId) => [
    { path: "setup.get", input: { projectId }, data: await api.setup.get({ projectId }) },
  ],
  async "/tasks/_"(api, taskId) {
    const task = await api.task.get({ id: taskId });
    const ofTask = { projectId: task.projectId, taskId };
    return [
      { path: "task.get", input: { id: taskId }, data: task },
      { path: "session.list", input: ofTask, data: await api.session.list(ofTask) },
      { path: "handOff.list", input: { taskId }, data: await api.handOff.list({ taskId }) },
      { path: "outcome.get", input: { taskId }, data: await api.outcome.get({ taskId }) },
    ];
  },
  "/projects/_/harness": harnessStudio,
  "/reviews": (api) => reviewList(api, {}),
  async "/reviews/_"(api, id) {
    const review = await api.review.get({ id });
    const input = { id, number: currentVersion(review).number };
    const unseen = { id, from: review.seenVersion ?? input.number, to: input.number };
    return [
      { path: "review.get", input: { id }, data: review },
      { path: "review.version", input, data: await api.review.version(input) },
      ...(unseen.from < unseen.to ? [{ path: "review.diff", input: unseen, data: await api.review.diff(unseen) }] : []),
      ...(review.kind === "issue_draft"
        ? [{ path: "issue.get", input: { id }, data: await api.issue.get({ id }) }]
        : []),
      ...(review.kind === "change_set" && !review.versions.some(({ erased }) => erased)
        ? await changeSetData(api, review.projectId, unseen.from < unseen.to ? { ...input, from: unseen.from } : input)
        : []),
    ];
  },
};

export async function firstDataFor(
  context: RequestContext,
  page: string,
  id: string,
  query: URLSearchParams,
): Promise<FirstQuery[]> {
  const api = callerFor(context);
  const me = await api.account.me();
  return [
    { path: "account.me", data: me },
    { path: "review.waitingIds", data: await api.review.waitingIds() },
    // A page whose data is refused asks for it again, and shows the reason.
    ...((await (PAGES[page] ?? PAGES[page.replace(/(?<=\/harness)\/.*/, "")])?.(api, id, me.user.id, query).catch(
      () => [],
    )) ?? []),
  ];
}
