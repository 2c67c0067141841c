import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "../app";
import type { Metrics } from "./metrics";

const DATABASE_TIMEOUT_MS = 2_000;

type Probe = (request: IncomingMessage, response: ServerResponse) => unknown;

const answer = (response: ServerResponse, status: number, text: string) =>
  response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`);

/** The routes that machines ask all day. They are neither logged nor throttled. */
export function probesOf({ db, stopping }: App, metrics: Metrics | undefined) {
  // Callers share one query, so that no number of them can queue up on the database.
  let asking: Promise<boolean> | undefined;
  function databaseAnswers() {
    asking ??= db.$queryRaw`SELECT 1`
      .then(Boolean, () => false)
      .finally(() => {
        asking = undefined;
      });
    return Promise.race([asking, sleep(DATABASE_TIMEOUT_MS, false, { ref: false })]);
  }

  async function serveReadiness(_request: IncomingMessage, response: ServerResponse) {
    if (stopping.aborted) return answer(response, 503, "stopping");
    return (await databaseAnswers())
      ? answer(response, 200, "ok")
      : answer(response, 503, "no answer from the database");
  }

  return new Map<string, Probe>([
    ["/healthz", (_request, response) => answer(response, 200, "ok")],
    ["/readyz", serveReadiness],
    [
      "/metrics",
      metrics?.serve ?? ((_, response) => answer(response, 404, "Set COUNTERSIGN_METRICS_TOKEN to turn metrics on.")),
    ],
  ]);
}
