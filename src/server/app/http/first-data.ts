// Answers a page's queries inside its HTML, so that its first paint needs no further request.
import { DECISIONS_AND_ACCESS } from "@/lib/activity/audit/key-events";
import { agentBoardQueries, boardQueries } from "@/lib/app/board-queries";
import { openingViewOf } from "@/lib/app/first-screen";
import * as queries from "@/lib/app/page-queries";
import { firstWorktreeFor } from "@/lib/repositories/choose";
import type { KindName } from "@/lib/reviews/kinds/traits";
import type { RequestContext } from "@/server/platform/context";
import { appRouter } from "../api/router";
import type { QueryCall, QueryName, QueryOutput } from "../api/router-type";
import { createCallerFactory } from "../api/trpc";

export type FirstQuery = QueryCall & { data: unknown };

type Answers<List extends Record<string, QueryCall>> = { [Key in keyof List]: QueryOutput<List[Key]["name"]> };

interface Visit {
  /** The id in the page's path. */
  id: string;
  userId: string;
  search: URLSearchParams;
  /** Answers a list of queries, and adds them to the page. */
  load<List extends Record<string, QueryCall>>(list: List): Promise<Answers<List>>;
}

type Review = QueryOutput<"review.get">;

type LoadKind = (visit: Visit, review: Review, shown: queries.Shown) => Promise<unknown>;

const loadResult: LoadKind = ({ id, load }, _, shown) => load(queries.resultQueries(id, shown));

/** With no command of its own, a project is offered one that a checkout has found. */
const loadCommands: LoadKind = async ({ load }, { projectId }) => {
  const { settings } = await load(queries.taskSettingsQueries(projectId));
  if (settings.acceptanceCommands.length === 0) await load(queries.checkoutQueries(projectId));
};

/** For the kinds of review whose page shows more than a document. */
const KINDS: { [Kind in KindName]?: LoadKind } = {
  plan: (visit, ...rest) => Promise.all([loadCommands(visit, ...rest), visit.load(queries.overlapQueries(visit.id))]),
  contract: loadCommands,
  result: loadResult,
  exemption: loadResult,
  issue_draft: ({ id, load }) => load(queries.draftQueries(id)),
  change_set: async ({ id, load }, { projectId, versions }, shown) =>
    versions.some(({ erased }) => erased) ||
    load({ ...queries.checkoutQueries(projectId), ...queries.changeSetQueries(id, shown) }),
};

/** By exported page. Harness Studio's views share its entry. */
const PAGES: Record<string, (visit: Visit) => Promise<unknown>> = {
  async "/"({ userId, load }) {
    const { waiting } = await load(queries.inboxQueries(userId));
    if (waiting.items.length === 0) await load(queries.clearInboxQueries());
  },
  "/agents": ({ load }) => load(queries.allSessionQueries()),
  "/agents/_": ({ id, load }) => load(queries.sessionPageQueries(id)),
  "/account/notifications": ({ load }) => load(queries.notificationQueries()),
  "/projects/_": ({ id, search, load }) => load(queries.reviewListQueries(search, id)),
  // A filter's dates depend on the browser's time zone.
  "/projects/_/audit": async ({ id, search, load }) =>
    search.size > 0 || load(queries.auditQueries({ projectId: id, type: DECISIONS_AND_ACCESS })),
  "/projects/_/board": ({ id, search, load }) => load(boardQueries(id, search)),
  async "/projects/_/board/agents"({ id, load }) {
    const { sessions } = await load(queries.sessionQueries(id));
    await load(agentBoardQueries(id, sessions));
  },
  "/projects/_/board/workbench": ({ id, search, load }) => load(queries.workbenchQueries(id, search)),
  async "/projects/_/harness"({ id, userId, search, load }) {
    const { checkouts } = await load(queries.checkoutQueries(id));
    const worktreeId = search.get("at") ?? firstWorktreeFor(userId, checkouts)?.id;
    if (worktreeId) await load(queries.scanQueries(worktreeId));
  },
  "/projects/_/settings/setup": ({ id, load }) => load(queries.setupQueries(id)),
  "/reviews": ({ search, load }) => load(queries.reviewListQueries(search)),
  async "/reviews/_"(visit) {
    const { id, load } = visit;
    const { review } = await load(queries.reviewQueries(id));
    const shown = openingViewOf(review);
    const { content, diff } = queries.versionQueries(id, shown);
    await load({ content, ...(shown.from && { diff }) });
    await KINDS[review.kind]?.(visit, review, shown);
  },
  async "/tasks/_"({ id, load }) {
    const { task } = await load(queries.taskQueries(id));
    await load({ ...queries.sessionQueries(task.projectId, id), ...queries.taskDiffQueries(id) });
  },
};

/** Past this many files, the page paints first and asks for the diff itself. */
const MAX_INLINED_FILES = 1_000;

export const isTooLarge = ({ name, data }: FirstQuery) =>
  name === "diff.get" && ((data as QueryOutput<typeof name>)?.files.length ?? 0) > MAX_INLINED_FILES;

const callerFor = createCallerFactory(appRouter);

export async function firstDataFor(context: RequestContext, page: string, id: string, search: URLSearchParams) {
  const api = callerFor(context) as unknown as Record<QueryName, (input: unknown) => Promise<unknown>>;
  const answered: FirstQuery[] = [];
  async function load<List extends Record<string, QueryCall>>(list: List) {
    const answers: Record<string, unknown> = {};
    for (const [key, call] of Object.entries(list)) {
      answers[key] = await api[call.name](call.input);
      answered.push({ ...call, data: answers[key] });
    }
    return answers as Answers<List>;
  }
  // The account comes first: the socket catches up from its positions, so nothing else may be older.
  const { me } = await load(queries.shellQueries());
  const loadPage = PAGES[page.replace(/(?<=\/harness)\/.*/, "")];
  // A page whose data is refused asks for it again, and shows the reason.
  await loadPage?.({ id, userId: me.user.id, search, load }).catch(() => {});
  return answered;
}
