import type { IncomingMessage } from "node:http";
import { parseJson } from "@/lib/platform/json";
import { RELEASE, RELEASE_HEADER, releaseIn } from "@/lib/platform/release";
import { isOlder } from "@/lib/platform/versions";
import type { Connection } from "./connection";

/** Why a call failed. Only `unreachable` is worth trying again. */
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

interface Call {
  type: string;
  path: string;
  input: unknown;
  signal?: AbortSignal | null;
}

interface Envelope {
  result?: { data?: unknown };
  error?: { message?: string };
}

// Longer than the server's longest long poll, so that only a dead connection times out.
const SILENCE_MS = 65_000;
const TRANSIENT_STATUSES = [408, 429, 502, 503, 504];

// node:http, because loading fetch would double a hook's start-up time.
async function exchange({ url, token }: Connection, { type, path, input, signal }: Call) {
  const { request } = url.startsWith("https:") ? await import("node:https") : await import("node:http");
  const address = new URL(`/api/trpc/${path}`, url);
  const json = JSON.stringify(input);
  const isQuery = type === "query";
  if (isQuery && json) address.searchParams.set("input", json);
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", [RELEASE_HEADER]: RELEASE };
  const options = { method: isQuery ? "GET" : "POST", headers, signal: signal ?? undefined, timeout: SILENCE_MS };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const sending = request(address, options, resolve).on("error", reject);
    sending.on("timeout", () => sending.destroy(new Error("no answer"))).end(isQuery ? undefined : json);
  });
  let body = "";
  for await (const chunk of response.setEncoding("utf8")) body += chunk;
  return { status: response.statusCode ?? 0, body, release: releaseIn(response.headers[RELEASE_HEADER]) };
}

/** An older server lacks a newer procedure (404), or does not know its input (400). */
const noteOnOlderServer = (status: number, release: string | null) =>
  release && isOlder(release, RELEASE) && [400, 404].includes(status)
    ? `\nThe server (${release}) is older than this countersign command (${RELEASE}), and may be too old for this. Ask its operator to upgrade it.`
    : "";

/** Calls one tRPC procedure. Every failure is a ServerError whose message says what to do. */
export async function callServer(connection: Connection, call: Call): Promise<unknown> {
  const { url } = connection;
  const { status, body, release } = await exchange(connection, call).catch((error: NodeJS.ErrnoException) => {
    const cause = error.name === "AbortError" ? "no answer" : (error.code ?? error.message);
    throw new ServerError("unreachable", `The Countersign server at ${url} cannot be reached (${cause}).`);
  });
  const { result, error }: Envelope = Object(parseJson(body));
  if (status === 200 && result) return result.data;
  if (TRANSIENT_STATUSES.includes(status)) {
    const message = error?.message ?? `The Countersign server at ${url} is not available (HTTP ${status}).`;
    throw new ServerError("unreachable", message, status);
  }
  if (!error?.message) {
    const advice = "Check the address, and that no sign-in page or redirect is in front of it.";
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
