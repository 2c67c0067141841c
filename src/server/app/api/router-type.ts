// All that clients may import from the server.
import type { inferRouterInputs, inferRouterOutputs } from "@trpc/server";
import type { appRouter } from "./router";

export type { Outcome } from "@/server/reviews/outcome";
export type { FirstQuery } from "../http/first-data";
export type { Tool, ToolContext } from "../mcp/tool";
export type AppRouter = typeof appRouter;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;
