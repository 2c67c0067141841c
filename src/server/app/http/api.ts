import type { IncomingMessage, ServerResponse } from "node:http";
import { nodeHTTPRequestHandler } from "@trpc/server/adapters/node-http";
import type { RequestContext } from "@/server/platform/context";
import { appRouter } from "../api/router";
import { readBody } from "./body";

export async function serveApi(
  request: IncomingMessage,
  response: ServerResponse,
  context: RequestContext,
  path: string,
) {
  return nodeHTTPRequestHandler({
    req: Object.assign(request, { body: await readBody(request, context) }),
    res: response,
    path,
    router: appRouter,
    createContext: () => context,
    // A script need not know which procedures are queries. A mutation is still never a GET.
    allowMethodOverride: true,
    maxBatchSize: 50,
  });
}
