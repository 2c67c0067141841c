import type { TRPCClient } from "@trpc/client";
import type { AppRouter } from "@/server/api/router-type";
import type { Connection } from "./connection";
import { callServer } from "./request";

export type Client = TRPCClient<AppRouter>;

/** A typed client: `client.plan.submit.mutate(input, { signal })`. Unlike tRPC's own, it throws ServerError unwrapped. */
export function createClient(connection: Connection): Client {
  const at = (names: string[]): unknown =>
    new Proxy(() => {}, {
      // Without the exception, awaiting a function that returns a client would call the server.
      get: (_, name: string) => (name === "then" ? undefined : at([...names, name])),
      apply: (_, __, [input, options]) =>
        callServer(connection, {
          type: names.at(-1) ?? "",
          path: names.slice(0, -1).join("."),
          input,
          signal: options?.signal,
        }),
    });
  return at([]) as Client;
}
