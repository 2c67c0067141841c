// A large harness's scan is a megabyte of JSON. Writing and compressing it is most of the wait, so that is done once.
import type { IncomingMessage, ServerResponse } from "node:http";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { StoredScan } from "@/lib/harness/delta";
import { memoizeWeak } from "@/lib/platform/memoize";
import { queryOf } from "@/server/platform/caller";
import type { RequestContext } from "@/server/platform/context";
import { appRouter } from "../api/router";

const answerWith = memoizeWeak((scan: StoredScan) => promisify(gzip)(JSON.stringify({ result: { data: scan } })));

async function scanFor(request: IncomingMessage, context: RequestContext) {
  return appRouter.createCaller(context).harness.get(JSON.parse(queryOf(request).get("input") ?? ""));
}

/** Answers `harness.get` as tRPC would. Returns false for a request that it leaves to tRPC, such as one that is refused. */
export async function serveScan(request: IncomingMessage, response: ServerResponse, context: RequestContext) {
  const takesGzip = /\bgzip(,|$)/.test(request.headers["accept-encoding"] ?? "");
  if (request.method !== "GET" || !takesGzip || queryOf(request).has("batch")) return false;
  const scan = await scanFor(request, context).catch(() => null);
  if (!scan) return false;
  const answer = await answerWith(scan);
  response.writeHead(200, { "content-type": "application/json", "content-encoding": "gzip" }).end(answer);
  return true;
}
