// Applies live changes to the query cache. Every patch can be applied twice, and never replaces a newer row.

import { notifyManager, type Query } from "@tanstack/react-query";
import { followDraft, followDrafts } from "@/components/issues/patch";
import { invalidate, type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";
import { patchAccount, patchReview, patchReviewList, patchWaitingIds } from "@/components/reviews/patch";
import { followHandOffs, followOutcome, patchSessions } from "@/components/tasks/patch";
import type { Change, Waiter } from "@/lib/platform/live";

export interface PatchContext<Input> {
  input: Input;
  change: Change;
  me: Outputs["account"]["me"];
}

/** Gives the query's new data, or the same object if the change does not concern it. */
type Patch = (data: never, context: PatchContext<never>) => unknown;

/** By procedure. */
const PATCHES: Record<string, Patch> = {
  "account.me": patchAccount,
  "issue.get": followDraft,
  "issue.list": followDrafts,
  "review.get": patchReview,
  "review.list": patchReviewList,
  "review.waitingIds": patchWaitingIds,
  "session.list": patchSessions,
  "handOff.list": followHandOffs,
  "outcome.get": followOutcome,
};

/** For patches that load with the pages that need them. */
export const addPatches = (patches: Record<string, Patch>) => Object.assign(PATCHES, patches);

/** Small and rarely changed, so these are read again when a project's settings, members or tokens change. */
const FOLLOWS_SETTINGS = [
  "issue.settings",
  "task.settings",
  "setup.get",
  "task.get",
  "webhook.list",
  "token.list",
  "invitation.list",
  "pairing.status",
];

const cache = queryClient.getQueryCache();
const readAccount = () => queryClient.getQueryData(trpc.account.me.queryKey());

function describe({ queryKey }: Query) {
  const [path, options] = queryKey as [string[] | string, { input?: unknown }?];
  return { procedure: [path].flat().join("."), input: options?.input };
}

function patch(query: Query, change: Change) {
  const { procedure, input } = describe(query);
  const { data } = query.state;
  const me = readAccount();
  // Somebody who was refused a private review has been brought in.
  if (
    procedure === "review.get" &&
    query.state.error &&
    change.reviews.some(({ id }) => id === (input as { id: string }).id)
  )
    void invalidate({ queryKey: query.queryKey });
  if (data === undefined || !me) return;
  const patched = PATCHES[procedure]?.(data as never, { input: input as never, change, me }) ?? data;
  if (patched !== data) queryClient.setQueryData(query.queryKey, patched);
}

/** An answer that is on its way may have been read before these changes, so they are applied to it when it comes. */
const overtaken = new WeakMap<Query, Change[]>();

cache.subscribe((event) => {
  if (event.type !== "updated" || event.action.type !== "success" || event.action.manual) return;
  const changes = overtaken.get(event.query) ?? [];
  overtaken.delete(event.query);
  for (const change of changes) patch(event.query, change);
});

export function applyChange(change: Change) {
  const roleOf = () => readAccount()?.projects.find(({ id }) => id === change.projectId)?.role;
  const role = roleOf();
  notifyManager.batch(() => {
    for (const query of cache.getAll()) {
      if (query.state.fetchStatus !== "idle") overtaken.set(query, [...(overtaken.get(query) ?? []), change]);
      patch(query, change);
    }
  });
  if (change.hasErased || change.hasLostReview) void readEverythingAgain(() => {}).catch(() => {});
  else if (roleOf() !== role) void invalidate({});
  else if (change.project)
    void invalidate({ predicate: (query) => FOLLOWS_SETTINGS.includes(describe(query).procedure) });
}

/** The account comes first: its positions must be no newer than anything else in the cache. */
export async function readEverythingAgain(onAccount: () => void) {
  await queryClient.refetchQueries(trpc.account.me.queryFilter(), { throwOnError: true });
  onAccount();
  const predicate = (query: Query) => describe(query).procedure !== "account.me";
  queryClient.removeQueries({
    type: "inactive",
    predicate: (query) => predicate(query) && query.getObserversCount() === 0,
  });
  await invalidate({ predicate });
}

export function setWaiter(id: string, waiter: Waiter) {
  queryClient.setQueryData(trpc.review.get.queryKey({ id }), (review) => review && { ...review, waiter });
}
