import { existsSync } from "node:fs";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { TRPC_ERROR_CODES_BY_KEY } from "@trpc/server/rpc";
import compression from "compression";
import sirv from "sirv";
import { CLIENT_DOWNLOAD } from "@/lib/platform/client-package";
import { Refusal } from "@/lib/platform/refusal";
import { RELEASE, RELEASE_HEADER } from "@/lib/platform/release";
import { refusalOfClient } from "@/server/identity/auth/client-release";
import { identify } from "@/server/identity/auth/identify";
import { anonymousRequests, callerRequests } from "@/server/identity/auth/throttle";
import { ADDRESS_HEADER, addressOf, isCrossOrigin, isForeignHost, originOf } from "@/server/platform/caller";
import type { App, RequestContext } from "@/server/platform/context";
import { packagePath } from "@/server/platform/package-root";
import { fieldOf, publicErrorOf } from "../api/trpc";
import type { Metrics } from "../monitoring/metrics";
import { probesOf } from "../monitoring/probes";
import { observeRequest, recordCaller } from "../monitoring/requests";
import { serveApi } from "./api";
import { serveAuth } from "./auth-routes";
import { serveAuditExport, serveExport } from "./exports";
import { serveOidc } from "./oidc-callback";
import { createPageServer } from "./pages";

const HEADERS = new Map([
  ["cache-control", "no-store"],
  ["x-content-type-options", "nosniff"],
  ["referrer-policy", "same-origin"],
  ["cross-origin-resource-policy", "same-origin"],
  [RELEASE_HEADER, RELEASE],
]);

/** The program's own files, the same for everybody. Sign-in needs them too. */
const ASSET = /\.(js|css|woff2|svg|png|ico|webmanifest)$/;

const ROUTES = {
  "/api/trpc/": serveApi,
  "/api/auth/": serveAuth,
  "/api/oidc/": serveOidc,
  "/api/audit/": serveAuditExport,
  "/api/export/": serveExport,
};

const foreignHost = () =>
  new Refusal(
    "forbidden",
    "This server does not answer to this host name. If the name is yours, start Countersign with --public-url set to this address.",
  );

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** In the shapes of both tRPC and better-auth, whose clients read `error` and `message`. */
function refuse(response: ServerResponse, cause: unknown) {
  const error = publicErrorOf(cause);
  if (response.headersSent) return response.destroy();
  const { code, message } = error;
  const httpStatus = getHTTPStatusCodeFromError(error);
  response.writeHead(httpStatus, { "content-type": "application/json" });
  response.end(
    JSON.stringify({
      message,
      error: { message, code: TRPC_ERROR_CODES_BY_KEY[code], data: { code, httpStatus, field: fieldOf(error) } },
    }),
  );
}

async function contextOf(app: App, request: IncomingMessage, response: ServerResponse): Promise<RequestContext> {
  const { headers } = request;
  const address = addressOf(request, app.settings);
  headers[ADDRESS_HEADER] = address;
  const setCookies = (given: Headers) => {
    for (const cookie of given.getSetCookie()) response.appendHeader("set-cookie", cookie);
  };
  const actor = await identify(app, headers, setCookies);
  recordCaller(response, actor, address);
  if (actor) await callerRequests.spend(actor.kind === "agent" ? actor.tokenId : actor.userId);
  else await anonymousRequests.spend(address);
  return { app, actor, origin: originOf(request, app.settings, app.url), address, headers, setCookies };
}

export function createHandler(app: App, metrics?: Metrics): RequestListener {
  const probes = probesOf(app, metrics);
  const hasApp = existsSync(packagePath("out"));
  const servePage = createPageServer(hasApp);
  const compress = compression({ threshold: 4_096 }) as Middleware;
  const serveAsset =
    hasApp &&
    sirv(packagePath("out"), {
      brotli: true,
      gzip: true,
      etag: true,
      extensions: [],
      setHeaders: (response, path) =>
        response.setHeader(
          "cache-control",
          path.startsWith("/_next/static/") ? "public, max-age=31536000, immutable" : "no-cache",
        ),
    });

  async function answer(request: IncomingMessage, response: ServerResponse, url: URL) {
    const route = Object.entries(ROUTES).find(([prefix]) => url.pathname.startsWith(prefix));
    if (request.method !== "GET" && request.method !== "HEAD" && isCrossOrigin(request, app.settings)) {
      throw new Refusal(
        "forbidden",
        "This request came from another site. Behind a proxy, start Countersign with --public-url.",
      );
    }
    const tooOld = refusalOfClient(request.headers[RELEASE_HEADER], originOf(request, app.settings, app.url));
    if (tooOld) throw tooOld;
    const context = await contextOf(app, request, response);
    if (url.pathname === "/mcp") return (await import("../mcp/http")).serveMcp(request, response, context);
    if (CLIENT_DOWNLOAD.test(url.pathname)) return (await import("./client-package")).serveClientPackage(response);
    if (!route) return servePage(request, response, context, url);
    const [prefix, serve] = route;
    return serve(request, response, context, url.pathname.slice(prefix.length));
  }

  return (request, response) => {
    response.setHeaders(HEADERS);
    const url = URL.parse(`http://server${request.url}`);
    if (!url) return response.writeHead(400).end();
    const probe = probes.get(url.pathname);
    if (probe) return probe(request, response);
    if (isForeignHost(request, app.settings)) return refuse(response, foreignHost());
    if (serveAsset && ASSET.test(url.pathname) && !url.pathname.startsWith("/api/"))
      return serveAsset(request, response);
    observeRequest(response, url.pathname, metrics);
    // A page overrides this policy. Assets get none, since it would also restrict a worker script.
    response.setHeader("content-security-policy", "default-src 'none'; frame-ancestors 'none'");
    compress(request, response, () => answer(request, response, url).catch((error) => refuse(response, error)));
  };
}
