import { notifyManager, type Query, QueryClient, type QueryFilters } from "@tanstack/react-query";
import { createTRPCClient, httpLink, TRPCClientError, type TRPCLink } from "@trpc/client";
import { tap } from "@trpc/server/observable";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import { withRequestId } from "@/lib/platform/request-ids";
import type { AppRouter } from "@/server/app/api/router-type";

export type { Inputs, Outputs } from "@/server/app/api/router-type";

/** "NOT_FOUND", "CONFLICT" and so on, when the server answered with a refusal. */
export const codeOf = (error: unknown): string | undefined =>
  error instanceof TRPCClientError ? error.data?.code : undefined;

export function goToSignIn() {
  location.assign(`/sign-in?next=${encodeURIComponent(location.pathname + location.search)}${location.hash}`);
}

async function request(...[address, options]: Parameters<typeof fetch>) {
  const response = await fetch(address, options).catch(() => null);
  // A proxy in front of a stopped server answers with a page of its own.
  if (!response?.headers.get("content-type")?.includes("json"))
    throw new Error("Countersign cannot be reached. Check your connection, then try again.");
  if (response.status === 401) goToSignIn();
  return response;
}

const requestIdLink: TRPCLink<AppRouter> =
  () =>
  ({ op, next }) => {
    if (op.type !== "mutation") return next(op);
    const { input, succeeded } = withRequestId(op.path, op.input);
    return next({ ...op, input }).pipe(tap({ next: succeeded }));
  };

export const api = createTRPCClient<AppRouter>({
  links: [requestIdLink, httpLink({ url: "/api/trpc", fetch: request as never })],
});

// The default is a timer, which would delay every live update.
notifyManager.setScheduler(queueMicrotask);

export const queryClient = new QueryClient({
  defaultOptions: {
    // Time makes nothing stale: the socket says what has changed.
    queries: { staleTime: Number.POSITIVE_INFINITY, retry: (failures, error) => failures < 2 && !codeOf(error) },
    // A decision must fail at once when offline, never go out later by itself.
    mutations: { networkMode: "always" },
  },
});

/** Invalidating alone would let a query's first answer stand, though it may have been read before the news. */
export async function invalidate(filter: QueryFilters) {
  const isFirst = (query: Query) => query.state.data === undefined && filter.predicate?.(query) !== false;
  await queryClient.cancelQueries({ ...filter, predicate: isFirst });
  await queryClient.invalidateQueries(filter);
}

export const trpc = createTRPCOptionsProxy<AppRouter>({ client: api, queryClient });

export const readAccount = () => queryClient.getQueryData(trpc.account.me.queryKey());
