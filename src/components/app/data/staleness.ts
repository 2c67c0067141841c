// What makes each query's cached answer stale. The compiler refuses a query of the router that has no entry here.
import type { InfiniteData } from "@tanstack/react-query";
import type { Me } from "@/components/platform/data/hooks";
import { outgrowsPatch, patchReview, patchReviewList, patchWaitingIds } from "@/components/reviews/patch";
import type { LiveUpdate, Topic } from "@/lib/platform/live";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import type { PagedQueryName, QueryInput, QueryName, QueryOutput } from "@/server/app/api/router-type";

export interface Rule<Input, Data> {
  /** Whether an update makes it stale. If the input has a `projectId`, only that project's updates are asked about. */
  update?(update: LiveUpdate, input: Input, data: Data | undefined): boolean;
  /** It is stale when the server announces one of these, and on each connection, since announcements are not kept. */
  topics?: [Topic, ...Topic[]];
  /** Writes an update's rows into the answer, with no request. Only where a request would be too slow. */
  patch?(data: Data, update: LiveUpdate, input: Input, me: Me): Data;
  /** Nothing announces a change, so it is refetched whenever a page starts to use it or the window regains focus. */
  unannounced?: true;
  /** Only erasing or losing access changes it, and those refetch everything. */
  immutable?: true;
  /** The least time between two refetches, for an answer that is costly. */
  pauseMs?: number;
}

type Cause = Exclude<keyof Rule<never, never>, "pauseMs">;
type WithCause<Whole extends Rule<never, unknown>> = Whole & { [Key in Cause]: Required<Pick<Whole, Key>> }[Cause];
type Cached<Name extends QueryName> = Name extends PagedQueryName ? InfiniteData<QueryOutput<Name>> : QueryOutput<Name>;
type Rules = { [Name in QueryName]: WithCause<Rule<Extract<QueryInput<Name>, object>, Cached<Name>>> };

const IMMUTABLE = { immutable: true } as const;
const UNANNOUNCED = { unannounced: true } as const;

const settings = ({ project }: LiveUpdate) => project !== undefined;
const anyReview = ({ reviews }: LiveUpdate) => reviews.length > 0;
const anyTask = ({ tasks }: LiveUpdate) => tasks.length > 0;
const theReview = ({ reviews }: LiveUpdate, input: { id: string }) => reviews.some(({ id }) => id === input.id);
const theTask = ({ tasks }: LiveUpdate, input: { id: string }) => tasks.some(({ id }) => id === input.id);
const theTaskOrItsReviews = (update: LiveUpdate, id: string) =>
  theTask(update, { id }) || update.reviews.some(({ taskId }) => taskId === id);
const theFootprint = (update: LiveUpdate, { taskId }: { taskId: string }) =>
  update.outcomesOf.includes(taskId) || theTaskOrItsReviews(update, taskId);
const retitles = ({ tasks }: LiveUpdate, sessions: { taskIds: string[]; taskTitle: string | null }[]) =>
  tasks.some(({ id, title }) => sessions.some((each) => each.taskIds.at(-1) === id && each.taskTitle !== title));
/** A version that is named by its number never changes. */
const latestVersion = (update: LiveUpdate, input: { id: string; number?: number }) =>
  !input.number && theReview(update, input);

export const STALENESS: Rules = {
  "account.me": { update: settings },
  "device.codeStatus": { topics: ["devices"] },
  "device.list": { topics: ["devices"] },
  "invitation.list": { update: settings },
  "pairing.status": { update: settings },
  "signIn.methods": UNANNOUNCED,
  "signIn.options": IMMUTABLE,
  "token.list": { update: settings },

  "checkout.list": { update: settings, topics: ["checkouts", "scans"] },
  "repository.list": { update: settings, topics: ["checkouts"] },

  "review.attachable": { update: anyTask },
  "review.content": IMMUTABLE,
  "review.diff": IMMUTABLE,
  "review.get": {
    patch: patchReview,
    // With no answer, it may have been refused to somebody who is now brought in.
    update: (update, input, review) => (review ? outgrowsPatch(review, update) : theReview(update, input)),
  },
  "review.list": { patch: patchReviewList },
  "review.places": {
    update: ({ comments }, { id, number }) =>
      comments.some(({ reviewId, anchor, version }) => reviewId === id && anchor && version !== number),
  },
  "review.version": IMMUTABLE,
  "review.waitingIds": { patch: patchWaitingIds },

  "plan.file": { topics: ["checkouts"] },
  "plan.overlaps": { update: (update) => anyReview(update) || anyTask(update) || settings(update), pauseMs: 500 },
  "plan.paths": { topics: ["checkouts"] },

  "diff.changeSet": IMMUTABLE,
  "diff.get": {
    // A version's lines never change, but a decision settles its departures. A commit is named in the input.
    update: (update, source, diff) =>
      "taskId" in source
        ? theFootprint(update, source)
        : "id" in source && theReview(update, source) && diff?.files.some(({ group }) => group) !== false,
  },
  "diff.lines": IMMUTABLE,

  "outcome.get": { update: theFootprint },
  "result.get": { update: ({ tasks }, _, result) => tasks.some(({ id }) => !result || id === result.taskId) },
  "outcome.tallies": { update: ({ outcomesOf }) => outcomesOf.length > 0 },
  // Once a page shows it, `BOARD_OPTIONS` patches it instead. Other pages need not load that code.
  "task.board": { update: anyTask },
  "task.export": { update: theTask },
  "task.get": { update: (update, { id }) => theTaskOrItsReviews(update, id) || settings(update) },
  "task.list": { update: ({ tasks }, { ids }) => tasks.some(({ id }) => !ids || ids.includes(id)) },
  "task.metrics": { update: anyTask, pauseMs: 3_000 },
  "task.outline": { update: (update, input) => !input.position && theTask(update, input) },
  "task.settings": { update: settings },
  "workbench.get": { topics: ["workbench", "checkouts"] },

  "handOff.list": { update: ({ handOffsOf }, { taskId }) => handOffsOf.includes(taskId) },
  "session.get": {
    update: (update, { id }, session) =>
      update.sessions.some((each) => each.id === id) || retitles(update, session ? [session] : []) || settings(update),
    topics: ["conversations"],
  },
  "session.list": {
    update: (update, { taskId }, sessions = []) =>
      update.sessions.some(({ taskIds }) => !taskId || taskIds.includes(taskId)) || retitles(update, sessions),
  },
  "session.wasSent": { topics: ["conversations"] },

  "changeSet.content": { update: latestVersion },
  "changeSet.get": { update: latestVersion },
  "changeSet.lacking": UNANNOUNCED,
  // With the review's position in its input, each update makes another query.
  "changeSet.progress": { update: (update, input) => !input.position && theReview(update, input) },
  "engineer.get": { update: settings, topics: ["engineer"] },
  "engineer.isOutdated": { topics: ["refreshes", "engineer"], pauseMs: 1_000 },
  "harness.get": { topics: ["scans"] },
  "harness.lastCommit": { topics: ["scans"] },
  "harness.search": { topics: ["scans"] },
  "harness.text": IMMUTABLE,
  "refresh.list": { update: ({ sessions }) => sessions.length > 0, topics: ["refreshes", "checkouts"], pauseMs: 500 },

  "github.account": UNANNOUNCED,
  "issue.feedback": UNANNOUNCED,
  "issue.get": {
    update: (update, input) => update.issuesOf.includes(input.id) || theReview(update, input),
    topics: ["checkouts"],
  },
  "issue.list": { update: (update) => update.issuesOf.length > 0 || anyReview(update) },
  "issue.preview": UNANNOUNCED,
  "issue.settings": { update: settings, topics: ["checkouts", "scans"] },

  "audit.list": { update: () => true, pauseMs: 1_000 },
  "inbox.count": {
    update: ({ reviews }) => reviews.some(({ kind }) => KIND_TRAITS[kind].appliedByPerson),
    topics: ["inbox"],
  },
  "inbox.list": {
    update: ({ sessions, reviews, tasks }, _, inbox) => {
      const changed = new Set([...sessions, ...reviews, ...tasks].map(({ id }) => id));
      return !inbox || inbox.shownIds.some((id) => changed.has(id));
    },
    topics: ["inbox"],
  },
  "notification.settings": UNANNOUNCED,
  "push.status": UNANNOUNCED,
  "search.list": { update: anyReview, topics: ["search"], pauseMs: 500 },
  "search.tasks": { update: anyTask, pauseMs: 500 },
  "webhook.list": { update: settings, topics: ["webhooks"] },

  "setup.get": { update: settings, topics: ["checkouts", "scans"] },

  // Only an agent's token may ask for these.
  "agent.whoami": UNANNOUNCED,
  "gate.state": UNANNOUNCED,
  "task.commands": UNANNOUNCED,
  "task.ofCheckout": UNANNOUNCED,
  "taskFile.list": UNANNOUNCED,
};
