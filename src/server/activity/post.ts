// Requests to addresses that users give. They must not become a way into the server's own network.
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { request as httpsRequest } from "node:https";
import { RequestFilteringHttpsAgent } from "request-filtering-agent";
import { z } from "zod";
import { isListed } from "@/lib/activity/notifications/address";
import { bareHostOf, proxyFor } from "@/lib/platform/proxy/choose";
import { ProxyError } from "@/lib/platform/proxy/error";
import { Refusal } from "@/lib/platform/refusal";
import type { Settings } from "@/server/platform/settings";
import { HOW_TO_ALLOW, publicAddressOf, requirePublic } from "./public-address";

const TIMEOUT_SECONDS = 10;
const BY_NAME =
  "The proxy is given a host's name only if COUNTERSIGN_ALLOWED_HOSTS lists it, and otherwise its IP address.";

export const addressField = z
  .string()
  .trim()
  .max(2_048)
  .refine((text) => /^https?:$/.test(URL.parse(text)?.protocol ?? ""), "Use a full address that begins with https://.");

/** Checks the IP address at connection time, so that DNS rebinding cannot bypass the check. */
const publicOnly = new RequestFilteringHttpsAgent({
  // `filter` rejects these instead, with an error that differs from a network failure.
  allowPrivateIPAddress: true,
  allowMetaIPAddress: true,
  filter: requirePublic,
});

/** Behind a proxy, the server may be unable to look outside names up. */
class UnknownHost extends ProxyError {}

async function agentFor({ allowedHosts }: Settings, url: URL, signal: AbortSignal) {
  const isAllowed = isListed(url, allowedHosts);
  const proxy = proxyFor(url, process.env);
  if (!proxy) return isAllowed ? false : publicOnly;
  const { agentThrough, TunnelAgent } = await import("@/lib/platform/proxy/agents");
  if (isAllowed) return agentThrough(proxy, url, { signal });
  // The proxy is given the address that was checked. Given the name, it might find a private one.
  const address = await publicAddressOf(bareHostOf(url)).catch((error) => {
    throw error instanceof Refusal ? error : new UnknownHost(`its name was not found: ${error.code}`);
  });
  return new TunnelAgent(proxy, { signal, address });
}

export function requireHttps({ allowedHosts }: Settings, url: URL) {
  if (url.protocol !== "https:" && !isListed(url, allowedHosts))
    throw new Refusal("invalid", `The address does not use HTTPS. ${HOW_TO_ALLOW}`);
}

export interface Result {
  status: number | null;
  /** Null on success. It never includes the address or the response body. */
  failure: string | null;
  isRetryable: boolean;
}

function resultOfStatus(status: number): Result {
  const advice = status < 400 ? " Redirects are not followed: use the final address." : "";
  const failure = status < 300 ? null : `The receiver answered with status ${status}.${advice}`;
  return { status, failure, isRetryable: status >= 500 || status === 408 || status === 429 };
}

function resultOfError(error: Error & { code?: string; status?: number }): Result {
  if (error instanceof Refusal) return { status: null, failure: error.message, isRetryable: false };
  if (error instanceof ProxyError) {
    const advice = error instanceof UnknownHost || error.status === 403 ? ` ${BY_NAME}` : "";
    const failure = `The receiver could not be reached (${error.message}).${advice}`;
    return { status: null, failure, isRetryable: true };
  }
  const failure =
    error.name === "AbortError"
      ? `The receiver did not answer within ${TIMEOUT_SECONDS} seconds.`
      : `The receiver could not be reached (${error.code ?? error.name}).`;
  return { status: null, failure, isRetryable: true };
}

/** Follows no redirect, and reads only the answer's status. */
export async function post(
  settings: Settings,
  address: string,
  { headers, body }: { headers: OutgoingHttpHeaders; body: string | Buffer | null },
): Promise<Result> {
  try {
    const url = new URL(address);
    requireHttps(settings, url);
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1_000);
    const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
      method: "POST",
      headers: { "user-agent": "Countersign", ...headers },
      agent: await agentFor(settings, url, signal),
      signal,
    });
    const [response] = (await once(request.end(body), "response")) as [IncomingMessage];
    request.on("error", () => {}).destroy();
    return resultOfStatus(response.statusCode as number);
  } catch (error) {
    return resultOfError(error as Error);
  }
}
