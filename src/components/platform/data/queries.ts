// Between a query's typed name and React Query.
import type { DataTag, Query, QueryKey } from "@tanstack/react-query";
import type { QueryCall, QueryName, QueryOutput } from "@/server/app/api/router-type";
import { trpc } from "./trpc";

export type { QueryCall };

interface Procedure {
  pathKey(): QueryKey;
  queryOptions(input: unknown): unknown;
  infiniteQueryOptions(input: unknown, options: unknown): unknown;
}

export function procedureOf(name: QueryName) {
  const [router, procedure] = name.split(".") as [string, string];
  return (trpc as unknown as Record<string, Record<string, Procedure>>)[router]?.[procedure] as Procedure;
}

interface Options<Data> {
  queryKey: DataTag<QueryKey, Data>;
  queryFn(): Promise<Data>;
}

interface PagedOptions<Page> {
  queryKey: QueryKey;
  queryFn(): Promise<Page>;
  initialPageParam: unknown;
  getNextPageParam(page: Page): unknown;
}

/** For `useQuery`. */
export const optionsOf = <Name extends QueryName>({ name, input }: QueryCall<Name>) =>
  procedureOf(name).queryOptions(input) as Options<QueryOutput<Name>>;

/** For `useInfiniteQuery`. */
export const pagedOptionsOf = <Name extends QueryName>({ name, input }: QueryCall<Name>) =>
  procedureOf(name).infiniteQueryOptions(input, {
    getNextPageParam: (page: { nextCursor: unknown }) => page.nextCursor,
  }) as PagedOptions<QueryOutput<Name>>;

/** Null for a query that is no call to the server, such as code that is loaded on demand. */
export function callOf({ queryKey }: Query) {
  const [path, options] = queryKey as [unknown, { input?: object }?];
  return Array.isArray(path) ? { name: path.join(".") as QueryName, input: options?.input ?? {} } : null;
}
