import { InfiniteQueryObserver, QueryClient, QueryObserver } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { markStale, trackStaleness } from "./refetch";

const ANSWER_MS = 10;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A query whose answer is the server's value when the request arrived. */
function setUp() {
  const client = new QueryClient({
    defaultOptions: { queries: { staleTime: Number.POSITIVE_INFINITY, retry: false } },
  });
  client.getQueryCache().subscribe(trackStaleness);
  const server = { value: 0, requests: 0, isDown: false };
  async function queryFn() {
    const { value, isDown } = server;
    server.requests++;
    await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
    if (isDown) throw new Error("Down");
    return value;
  }
  const observer = new QueryObserver(client, { queryKey: ["value"], queryFn });
  const query = observer.getCurrentQuery();
  function change() {
    server.value++;
    markStale(query);
  }
  return { client, server, query, queryFn, change, show: () => observer.subscribe(() => {}) };
}

const settle = () => vi.advanceTimersByTimeAsync(60_000);

test("a burst costs one request at once and one afterwards, and then none", async () => {
  const { server, query, change, show } = setUp();
  show();
  await settle();
  for (let count = 0; count < 50; count++) {
    change();
    await vi.advanceTimersByTimeAsync(1);
  }
  expect([query.state.data, server.requests]).toEqual([1, 2]);
  await settle();
  expect([query.state.data, server.requests]).toEqual([50, 3]);
});

test("a first answer that was read before the change does not stand", async () => {
  const { query, change, show } = setUp();
  show();
  change();
  await settle();
  expect(query.state.data).toBe(1);
});

test("a query that no page shows is refetched only once one does, even if it was written to meanwhile", async () => {
  const { client, server, query, change, show } = setUp();
  const hide = show();
  hide();
  change();
  await settle();
  client.setQueryData(query.queryKey, -1);
  await settle();
  expect(server.requests).toBe(1);
  show();
  await settle();
  expect(query.state.data).toBe(1);
});

test("an answer that was on its way does not undo what a mutation has set", async () => {
  const { client, server, query, show } = setUp();
  show();
  client.setQueryData(query.queryKey, ++server.value);
  await settle();
  expect(query.state.data).toBe(1);
});

test("loading the next page does not lose the refetch that it cancels", async () => {
  const { client, server, queryFn } = setUp();
  const options = { queryKey: ["pages"], queryFn, initialPageParam: 0, getNextPageParam: () => 1 };
  const observer = new InfiniteQueryObserver(client, options);
  observer.subscribe(() => {});
  await settle();
  server.value++;
  markStale(observer.getCurrentQuery());
  await vi.advanceTimersByTimeAsync(1);
  void observer.fetchNextPage();
  await settle();
  expect(observer.getCurrentResult().data?.pages).toEqual([1, 1]);
});

test("a refetch that fails is not repeated", async () => {
  const { server, query, change, show } = setUp();
  show();
  await settle();
  server.isDown = true;
  change();
  await settle();
  expect([query.state.status, server.requests]).toEqual(["error", 2]);
});
