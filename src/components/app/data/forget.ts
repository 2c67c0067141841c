// A query that is refused keeps its last answer, so whatever the person may no longer read is dropped here.

import type { Query } from "@tanstack/react-query";
import { type Me, peopleIn } from "@/components/platform/data/hooks";
import { callOf } from "@/components/platform/data/queries";
import { codeOf, invalidate, queryClient, readAccount, trpc } from "@/components/platform/data/trpc";
import { PRIVATE_REVIEW } from "@/lib/reviews/readers";

const cache = queryClient.getQueryCache();

export const isAccount = (query: Query) => callOf(query)?.name === "account.me";
const isOther = (query: Query) => callOf(query) !== null && !isAccount(query);

function names({ queryKey, state }: Query, projectIds: string[]) {
  const text = JSON.stringify([queryKey, state.data]);
  return projectIds.some((id) => text.includes(id));
}

async function forgetProjects(projectIds: string[]) {
  document.getElementById("first-data")?.replaceChildren();
  void queryClient.resetQueries({ predicate: (query) => isOther(query) && names(query, projectIds) });
  // Some answers, such as a version's text, do not say whose they are. Asking again tells.
  await invalidate({ predicate: isOther });
  queryClient.removeQueries({ predicate: (query) => isOther(query) && query.getObserversCount() === 0 });
  for (const query of cache.findAll({ predicate: isOther }))
    if (codeOf(query.state.error)) query.setState({ data: undefined });
}

/** Another tab has signed somebody else in. Loading the page again leaves nothing of the first person in memory. */
export function requireSamePerson(userId: string, knownId = readAccount()?.user.id) {
  if (knownId && userId !== knownId) location.reload();
}

function hasRenamed(before: Me, now: Me) {
  const namesBefore = new Map(peopleIn(before.projects).map(({ id, name }) => [id, name]));
  return peopleIn(now.projects).some(({ id, name }) => (namesBefore.get(id) ?? name) !== name);
}

export function forgetWhatIsLost() {
  let known = readAccount();
  return cache.subscribe((event) => {
    if (event.type !== "updated") return;
    const { query, action } = event;
    if (action.type === "error" && query.state.data !== undefined) {
      const code = codeOf(action.error);
      if (code === "FORBIDDEN" || action.error.message === PRIVATE_REVIEW) query.setState({ data: undefined });
      // With no socket, this is the first sign of having been removed.
      if (code === "NOT_FOUND")
        void queryClient.invalidateQueries(trpc.account.me.queryFilter(), { cancelRefetch: false });
    }
    if (action.type !== "success" || !isAccount(query)) return;
    const [before, now] = [known, readAccount()];
    known = now;
    if (!before || !now) return;
    requireSamePerson(now.user.id, before.user.id);
    const roles = new Map(now.projects.map(({ id, role }) => [id, role]));
    const lost = before.projects.filter(({ id }) => !roles.has(id));
    if (lost.length > 0) void forgetProjects(lost.map(({ id }) => id));
    // Any answer may depend on the role, or hold a name. A renaming is not in the log, so it cannot be caught up on.
    else if (before.projects.some(({ id, role }) => roles.get(id) !== role) || hasRenamed(before, now))
      void invalidate({ predicate: isOther });
  });
}
