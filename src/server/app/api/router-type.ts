// All that clients may import from the server.
import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import type { appRouter } from "./router";

export type { Outcome } from "@/server/reviews/outcome";
export type { FirstQuery } from "../http/first-data";
export type { Tool, ToolContext } from "../mcp/tool";
export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

type Routers = AppRouter["_def"]["record"];

/** Each query's input and output, with its name. */
type Queries = {
  [Router in keyof Routers]: {
    [Key in keyof Routers[Router] & string]: Routers[Router][Key] extends { _def: { type: "query" } }
      ? {
          name: `${Router}.${Key}`;
          input: Inputs[Router][Key & keyof Inputs[Router]];
          output: Outputs[Router][Key & keyof Outputs[Router]];
        }
      : never;
  }[keyof Routers[Router] & string];
}[keyof Routers];
type QueriesByName = { [Query in Queries as Query["name"]]: Query };

/** "review.get", "task.board" and so on. */
export type QueryName = keyof QueriesByName;
export type QueryInput<Name extends QueryName> = QueriesByName[Name]["input"];
export type QueryOutput<Name extends QueryName> = QueriesByName[Name]["output"];
/** The queries that answer a page at a time. */
export type PagedQueryName = Extract<Queries, { output: { nextCursor: unknown } }>["name"];

export interface QueryCall<Name extends QueryName = QueryName> {
  name: Name;
  input: QueryInput<Name>;
  isPaged?: boolean;
}
