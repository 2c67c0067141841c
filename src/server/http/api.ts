import type { IncomingMessage, ServerResponse } from "node:http";
import { nodeHTTPRequestHandler } from "@trpc/server/adapters/node-http";
import { describeSize, LIMITS } from "@/lib/limits";
import { Refusal } from "@/lib/refusal";
import { appRouter } from "../api/router";
import type { RequestContext } from "../api/trpc";
import { unauthenticated } from "../auth/permissions";

export const requestTooLarge = () =>
  new Refusal(
    "too_large",
    `The request is over the limit of ${describeSize(LIMITS.request)}. A plan may have ${describeSize(LIMITS.document)}.`,
  );

/** Refuses before a byte of the body is read, and gives the limit for one whose length is not declared. */
export function limitBody({ headers }: IncomingMessage, { actor }: RequestContext): number {
  const limit = actor ? LIMITS.request : LIMITS.strangerRequest;
  if (!(Number(headers["content-length"]) > limit)) return limit;
  if (!actor) throw unauthenticated();
  throw requestTooLarge();
}

export function serveApi(request: IncomingMessage, response: ServerResponse, context: RequestContext, path: string) {
  return nodeHTTPRequestHandler({
    req: request,
    res: response,
    path,
    router: appRouter,
    createContext: () => context,
    maxBodySize: limitBody(request, context),
    maxBatchSize: 50,
  });
}
