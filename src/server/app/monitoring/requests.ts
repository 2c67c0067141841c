import type { ServerResponse } from "node:http";
import type { Actor } from "@/server/platform/actor";
import { log } from "@/server/platform/log";
import { appRouter } from "../api/router";
import type { Metrics } from "./metrics";

const PROCEDURES = "/api/trpc/";
const AREA = /^\/(mcp$|client(?=\/)|api\/(auth|oidc|audit|export)(?=\/))/;

const callers = new WeakMap<ServerResponse, { actor: Actor | null; address: string }>();

/** Adds who is calling to the request's line in the log. */
export const recordCaller = (response: ServerResponse, actor: Actor | null, address: string) =>
  callers.set(response, { actor, address });

/** Names come from a fixed set: what a caller typed could be a secret, and would create unlimited metric labels. */
function routesOf(path: string): string[] {
  if (!path.startsWith(PROCEDURES)) return [path.match(AREA)?.[0] ?? "page"];
  const names = path.slice(PROCEDURES.length).split(",");
  return [...new Set(names.map((name) => (Object.hasOwn(appRouter._def.procedures, name) ? name : "unknown")))];
}

/** Logs and counts a request once it has ended. Status 499 stands for a caller that hung up first. */
export function observeRequest(response: ServerResponse, path: string, metrics: Metrics | undefined) {
  const start = performance.now();
  response.once("close", () => {
    const ms = performance.now() - start;
    const routes = routesOf(path);
    const status = response.headersSent ? response.statusCode : 499;
    metrics?.observe(routes.length > 1 ? "batch" : routes.join(), status, ms / 1_000);
    const { actor, address } = callers.get(response) ?? {};
    const who = { address, userId: actor?.userId, tokenId: actor?.kind === "agent" ? actor.tokenId : undefined };
    const line = { method: response.req.method, route: routes.join(), status, ms: Math.round(ms), ...who };
    log[status < 500 ? "info" : "warn"](line, "request");
  });
}
