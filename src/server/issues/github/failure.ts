import type { Failure, FailureCode } from "@/lib/issues/failures";
import { ProxyError } from "@/lib/platform/proxy/error";
import type { GitHubError } from "./client";

const BY_STATUS: Record<number, FailureCode> = {
  401: "bad_token",
  403: "forbidden",
  404: "not_found",
  410: "issues_disabled",
};

/** These errors occur before any of the request is sent. */
const NOT_SENT_CODES =
  /^(?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|UND_ERR_CONNECT_TIMEOUT|ERR_TLS_CERT_ALTNAME_INVALID|CERT_HAS_EXPIRED|.*SELF_SIGNED_CERT.*|UNABLE_TO_(?:VERIFY|GET)_.*)$/;
const DEFAULT_WAIT_S = 60;
const MAX_WAIT_S = 3_600;

function rateLimitOf({ message, response }: GitHubError): Failure | null {
  const {
    "retry-after": after,
    "x-ratelimit-remaining": remaining,
    "x-ratelimit-reset": reset,
  } = response?.headers ?? {};
  const looksLimited = after !== undefined || remaining === "0" || /rate limit/i.test(message);
  if (response?.status !== 429 && !(response?.status === 403 && looksLimited)) return null;
  const requested = Number(after ?? (remaining === "0" ? Number(reset) - Date.now() / 1000 : Number.NaN));
  const seconds = Math.min(Number.isFinite(requested) ? requested : DEFAULT_WAIT_S, MAX_WAIT_S);
  return { code: "rate_limited", retryAt: new Date(Date.now() + seconds * 1000).toISOString() };
}

/** Why a request certainly had no effect, or null if it may have had one. */
export function failureOf(error: GitHubError): Failure | null {
  const status = error.response?.status;
  if (status === undefined) {
    const code = error.cause?.cause?.code ?? error.cause?.code ?? "";
    return error.cause instanceof ProxyError || NOT_SENT_CODES.test(code)
      ? { code: "unreachable", retryAt: null }
      : null;
  }
  if (status >= 500 || status === 408) return null;
  return rateLimitOf(error) ?? { code: BY_STATUS[status] ?? "invalid", retryAt: null };
}
