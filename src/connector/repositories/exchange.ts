// One HTTP request to the server. It uses node:http, because loading fetch would double a hook's start-up time.
import type { IncomingMessage, OutgoingHttpHeaders } from "node:http";
import type { HttpProxy } from "@/lib/platform/proxy/choose";
import { PROXY_WANTS_PASSWORD, refusalByProxy } from "@/lib/platform/proxy/error";
import { networkVariablesOf } from "@/lib/platform/proxy/variables";
import { currentSandbox } from "./sandbox";

// Longer than the server's longest long poll, so that only a dead connection times out.
export const SILENCE_MS = 65_000;

interface Outgoing {
  url: URL;
  method: string;
  headers: OutgoingHttpHeaders;
  body?: string;
  signal?: AbortSignal;
}

async function send({ url, method, headers, body, signal }: Outgoing, proxy: HttpProxy | null) {
  const isSecure = url.protocol === "https:";
  const { request } = isSecure ? await import("node:https") : await import("node:http");
  const limits = { signal, timeout: SILENCE_MS };
  const agent = proxy ? (await import("@/lib/platform/proxy/agents")).agentThrough(proxy, url, limits) : undefined;
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const sending = request(url, { method, headers, agent, ...limits }, resolve).on("error", reject);
    sending.on("timeout", () => sending.destroy(new Error("no answer"))).end(body);
  });
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) text += chunk;
  const status = response.statusCode ?? 0;
  // Claude Code's sandbox marks its own answers with this header.
  const isFromProxy = proxy && (status === PROXY_WANTS_PASSWORD || response.headers["x-proxy-error"]);
  if (isFromProxy) throw refusalByProxy(status);
  return { status, body: text, headers: response.headers };
}

/** A host with several addresses gives one error for each. */
const failedToConnect = (error: NodeJS.ErrnoException) =>
  error instanceof AggregateError || error.syscall === "connect" || error.syscall === "getaddrinfo";

export async function exchange(outgoing: Outgoing) {
  const variables = networkVariablesOf(process.env);
  if (Object.keys(variables).length === 0) return send(outgoing, null);
  const { configuredProxy, proxyFor } = await import("@/lib/platform/proxy/choose");
  const proxy = proxyFor(outgoing.url, variables);
  return send(outgoing, proxy).catch((error: NodeJS.ErrnoException) => {
    // Claude Code's sandbox lists local addresses in NO_PROXY, but they lie outside it too. Its proxy decides.
    const isShutIn = !proxy && currentSandbox() === "claude" && failedToConnect(error);
    const ofSandbox = isShutIn && configuredProxy(outgoing.url, variables);
    if (!ofSandbox) throw error;
    return send(outgoing, ofSandbox);
  });
}
