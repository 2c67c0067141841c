// Requests to addresses that users give. They must not become a way into the server's own network.
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { request as httpsRequest } from "node:https";
import { RequestFilteringHttpsAgent } from "request-filtering-agent";
import { z } from "zod";
import { isListed, isPublicAddress } from "@/lib/activity/notifications/address";
import { Refusal } from "@/lib/platform/refusal";
import type { Settings } from "@/server/platform/settings";

const TIMEOUT_SECONDS = 10;
const HOW_TO_ALLOW = "The server's operator can allow its host with COUNTERSIGN_ALLOWED_HOSTS.";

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
  filter(address) {
    if (isPublicAddress(address)) return true;
    throw new Refusal("invalid", `The address is on a private network. ${HOW_TO_ALLOW}`);
  },
});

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

function resultOfError(error: NodeJS.ErrnoException): Result {
  if (error instanceof Refusal) return { status: null, failure: error.message, isRetryable: false };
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
    const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
      method: "POST",
      headers: { "user-agent": "Countersign", ...headers },
      agent: isListed(url, settings.allowedHosts) ? false : publicOnly,
      signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1_000),
    });
    const [response] = (await once(request.end(body), "response")) as [IncomingMessage];
    request.on("error", () => {}).destroy();
    return resultOfStatus(response.statusCode as number);
  } catch (error) {
    return resultOfError(error as NodeJS.ErrnoException);
  }
}
