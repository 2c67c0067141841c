import type { TRPCClient } from "@trpc/client";
import { withRequestId } from "@/lib/platform/request-ids";
import type { AppRouter } from "@/server/app/api/router-type";
import type { Connection } from "./connection";
import { callServer } from "./request";

export type Client = TRPCClient<AppRouter>;

/** A typed client: `client.plan.submit.mutate(input, { signal })`. Unlike tRPC's own, it throws ServerError unwrapped. */
export function createClient(connection: Connection, call = callServer): Client {
  const at = (names: string[]): unknown =>
    new Proxy(() => {}, {
      // Hide `then`, or awaiting a function that returns a client would call the server.
      get: (_, name: string) => (name === "then" ? undefined : at([...names, name])),
      apply: (_, __, [input, options]) =>
        call(connection, {
          type: names.at(-1) ?? "",
          path: names.slice(0, -1).join("."),
          input,
          signal: options?.signal,
        }),
    });
  return at([]) as Client;
}

/** Adds a request id to mutations, because a model repeats a call that got no response. */
export const createRepeatSafeClient = (connection: Connection) =>
  createClient(connection, async (_, request) => {
    if (request.type !== "mutate") return callServer(connection, request);
    const { input, succeeded } = withRequestId(request.path, request.input);
    const result = await callServer(connection, { ...request, input });
    succeeded();
    return result;
  });
