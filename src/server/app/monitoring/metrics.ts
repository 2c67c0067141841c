// Loaded only when COUNTERSIGN_METRICS_TOKEN is set.
import type { IncomingMessage, ServerResponse } from "node:http";
import { collectDefaultMetrics, Gauge, Histogram, register } from "prom-client";
import { digestOfText } from "@/lib/platform/digest";
import { RELEASE } from "@/lib/platform/release";
import { bearerOf } from "@/server/identity/auth/identify";
import type { App } from "@/server/platform/context";

const gauge = (name: string, help: string, read: () => number | Promise<number>) =>
  new Gauge({
    name: `countersign_${name}`,
    help,
    async collect() {
      // The other metrics must still be served when the database is down.
      this.set(await Promise.resolve(read()).catch(() => Number.NaN));
    },
  });

function addGauges({ db, io }: App) {
  const dueJobs = () => ({ runAt: { lte: new Date() } });
  gauge("sockets", "Browsers and connectors that are connected to this server.", () => io.engine.clientsCount);
  gauge("reviews_pending", "Reviews that wait for a decision.", () => db.review.count({ where: { state: "pending" } }));
  gauge("agents_waiting", "Agents that wait for a decision.", () =>
    db.waiter.count({ where: { expiresAt: { gt: new Date() } } }),
  );
  gauge("events", "Events in the logs of all projects.", async () => {
    return (await db.logHead.aggregate({ _sum: { position: true } }))._sum.position ?? 0;
  });
  gauge("effects_due", "Queued jobs whose time has come.", () => db.effect.count({ where: dueJobs() }));
  gauge("effects_retrying", "Queued jobs that are past their first attempt.", () =>
    db.effect.count({ where: { attempts: { gt: 1 } } }),
  );
  gauge("effects_failed", "Jobs that failed every attempt.", () => db.failedEffect.count());
  new Gauge({ name: "countersign_info", help: "The release.", labelNames: ["release"] }).set({ release: RELEASE }, 1);
}

export function startMetrics(app: App, token: string) {
  collectDefaultMetrics();
  addGauges(app);
  const durations = new Histogram({
    name: "countersign_request_duration_seconds",
    help: "How long requests took.",
    labelNames: ["route", "status"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
  });
  return {
    observe: (route: string, status: number, seconds: number) => durations.observe({ route, status }, seconds),

    async serve({ headers }: IncomingMessage, response: ServerResponse) {
      // Comparing digests prevents a timing attack on the token.
      if (digestOfText(bearerOf(headers) ?? "") !== digestOfText(token)) {
        return response.writeHead(401, { "www-authenticate": "Bearer" }).end("Send COUNTERSIGN_METRICS_TOKEN.\n");
      }
      const text = await register.metrics();
      return response.setHeader("content-type", register.contentType).end(text);
    },
  };
}

export type Metrics = ReturnType<typeof startMetrics>;
