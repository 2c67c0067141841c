import { parseJson } from "@/lib/platform/json";
import { ProxyError } from "@/lib/platform/proxy/error";
import { RELEASE, RELEASE_HEADER, releaseIn } from "@/lib/platform/release";
import { isOlder } from "@/lib/platform/versions";
import type { Connection } from "./connection";
import { exchange } from "./exchange";
import { currentSandbox, sandboxAdvice } from "./sandbox";

type FailureKind = "unreachable" | "unauthorized" | "not_countersign" | "refused";

export class ServerError extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    /** The HTTP status, if there was an answer. */
    readonly status?: number,
  ) {
    super(message);
  }
}

export const failedAs = (kind: FailureKind, error: unknown): error is ServerError =>
  error instanceof ServerError && error.kind === kind;

class BlockedBySandbox extends ServerError {}

const TOO_LARGE = 413;

/**
 * Whether the same call may succeed later. While a server restarts, what stands in front of it may answer anything:
 * a 404, a 403, or a page of its own.
 */
export const isOutage = (error: unknown): error is ServerError =>
  error instanceof ServerError &&
  !(error instanceof BlockedBySandbox) &&
  (error.kind === "unreachable" || (error.kind === "not_countersign" && error.status !== TOO_LARGE));

interface Call {
  type: string;
  path: string;
  input: unknown;
  signal?: AbortSignal | null;
}

interface Envelope {
  result?: { data?: unknown };
  error?: { message?: string; code?: unknown };
}

const TRANSIENT_STATUSES = [408, 429, 502, 503, 504];

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/;

function send({ url, token }: Connection, { type, path, input, signal }: Call) {
  const address = new URL(`/api/trpc/${path}`, url);
  const json = JSON.stringify(input);
  const isQuery = type === "query";
  if (isQuery && json) address.searchParams.set("input", json);
  return exchange({
    url: address,
    method: isQuery ? "GET" : "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json", [RELEASE_HEADER]: RELEASE },
    body: isQuery ? undefined : json,
    signal: signal ?? undefined,
  });
}

function unreachable(url: string, error: Error & { code?: string; status?: number }) {
  const sandbox = currentSandbox();
  const isBlocked = error instanceof ProxyError ? sandbox && error.status === 403 : sandbox === "codex";
  if (isBlocked) return new BlockedBySandbox("unreachable", sandboxAdvice(url));
  const cause = error.name === "AbortError" ? "no answer" : (error.code ?? error.message);
  const advice = UNTRUSTED.test(cause)
    ? " If you trust its certificate's authority, name that in NODE_EXTRA_CA_CERTS."
    : "";
  return new ServerError("unreachable", `The Countersign server at ${url} cannot be reached (${cause}).${advice}`);
}

/** An older server lacks a newer procedure (404), or does not know its input (400). */
const noteOnOlderServer = (status: number, release: string | null) =>
  release && isOlder(release, RELEASE) && [400, 404].includes(status)
    ? `\nThe server (${release}) is older than this countersign command (${RELEASE}), and may be too old for this. Ask its operator to upgrade it.`
    : "";

/** Calls one tRPC procedure. Every failure is a ServerError whose message says what to do. */
export async function callServer(connection: Connection, call: Call): Promise<unknown> {
  const { url } = connection;
  const { status, body, headers } = await send(connection, call).catch((error) => {
    throw unreachable(url, error);
  });
  const release = releaseIn(headers[RELEASE_HEADER]);
  const { result, error: given }: Envelope = Object(parseJson(body));
  // A gateway's errors can have the same shape, but not tRPC's negative codes.
  const error = release || Number(given?.code) < 0 ? given : undefined;
  if (status === 200 && result) return result.data;
  if (TRANSIENT_STATUSES.includes(status)) {
    const message = error?.message ?? `The Countersign server at ${url} is not available (HTTP ${status}).`;
    throw new ServerError("unreachable", message, status);
  }
  if (!error?.message) {
    const advice = "Check the address, and that no sign-in page, redirect or proxy (see NO_PROXY) stands in the way.";
    throw new ServerError(
      "not_countersign",
      `${url} did not answer as Countersign does (HTTP ${status}). ${advice}`,
      status,
    );
  }
  if (status !== 401) throw new ServerError("refused", error.message + noteOnOlderServer(status, release), status);
  const advice = "It was revoked, or belongs to another server. Run `countersign connect` again.";
  throw new ServerError("unauthorized", `${url} does not accept this agent token. ${advice}`, status);
}
