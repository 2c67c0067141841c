import type { IncomingMessage, ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { App } from "@/server/platform/context";
import { hasRoom } from "@/server/platform/db/faults";
import type { Metrics } from "./metrics";

const DATABASE_TIMEOUT_MS = 2_000;
/** With less than this free, the embedded database soon fails to store anything. */
const MIN_FREE_BYTES = 1e6;

type Probe = (request: IncomingMessage, response: ServerResponse) => unknown;

const answer = (response: ServerResponse, status: number, text: string) =>
  response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`);

/** Health checks and metrics. They are polled constantly, so they are neither logged nor throttled. */
export function probesOf({ db, settings, stopping }: App, metrics: Metrics | undefined) {
  // Concurrent callers share one query, so that probes cannot pile up on the database.
  let pending: Promise<boolean> | undefined;
  function pingDatabase() {
    pending ??= db.$queryRaw`SELECT 1`
      .then(Boolean, () => false)
      .finally(() => {
        pending = undefined;
      });
    return Promise.race([pending, sleep(DATABASE_TIMEOUT_MS, false, { ref: false })]);
  }

  async function serveReadiness(_request: IncomingMessage, response: ServerResponse) {
    if (stopping.aborted) return answer(response, 503, "stopping");
    return (await pingDatabase()) ? answer(response, 200, "ok") : answer(response, 503, "no answer from the database");
  }

  const unlessFull =
    (probe: Probe): Probe =>
    (request, response) =>
      settings.databaseUrl || hasRoom(settings.dataDir, MIN_FREE_BYTES)
        ? probe(request, response)
        : answer(response, 503, "The disk is full");

  return new Map<string, Probe>([
    ["/healthz", unlessFull((_request, response) => answer(response, 200, "ok"))],
    ["/readyz", unlessFull(serveReadiness)],
    [
      "/metrics",
      metrics?.serve ?? ((_, response) => answer(response, 404, "Set COUNTERSIGN_METRICS_TOKEN to turn metrics on.")),
    ],
  ]);
}
