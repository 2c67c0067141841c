import { Mutex } from "async-mutex";
import type { StoredEvent } from "@/lib/platform/events/chain";
import type { App } from "../context";
import type { Db } from "../db/client";
import { insertInto } from "../events/sql";
import { log } from "../log";
import { type Effect, type Job, Postponed } from "./effect";
import { markFailed } from "./failed";

const MAX_CONCURRENT_JOBS = 24;
const MAX_ATTEMPTS = 12;
/** A job whose server died runs again after this long. */
const LEASE_MS = 60_000;
/** Bounds the wait for jobs that another server queued and left. */
const MAX_SLEEP_MS = 30_000;
/** Lets the change that queued a job reach its browsers and agents first. */
const HEAD_START_MS = 100;
const MIN_SLEEP_MS = 20;

const backoffMs = (attempts: number) => Math.min(1_000 * 3 ** (attempts - 1), 3_600_000);

/** Due jobs with the same name and payload are merged into one. */
const claim = (db: Db, capacity: number) => db.$queryRaw<Job[]>`
  WITH due AS MATERIALIZED (
    SELECT * FROM "Effect" WHERE "runAt" <= ${new Date()} ORDER BY "runAt" LIMIT ${50 * capacity} FOR UPDATE SKIP LOCKED
  ), chosen AS MATERIALIZED (
    SELECT array_agg(id ORDER BY attempts) AS ids FROM due GROUP BY name, payload ORDER BY min("runAt") LIMIT ${capacity}
  ), merged AS (
    DELETE FROM "Effect" WHERE id = ANY(ARRAY(SELECT unnest(ids[2:]) FROM chosen))
  )
  UPDATE "Effect" SET "runAt" = ${new Date(Date.now() + LEASE_MS)}, attempts = attempts + 1
  WHERE id = ANY(ARRAY(SELECT ids[1] FROM chosen)) RETURNING *`;

/** Runs queued effects. It is one `SKIP LOCKED` table, since the maintained job libraries need a newer Node. */
export class EffectQueue {
  readonly #running = new Set<Promise<void>>();
  #app: App | undefined;
  #timer: NodeJS.Timeout | undefined;
  #wakesAt = Number.POSITIVE_INFINITY;
  readonly #claiming = new Mutex();
  /** More jobs were due than could run at once. */
  #isBehind = false;

  constructor(private readonly effects: Effect[]) {}

  readonly jobsFor = (event: StoredEvent) => this.effects.flatMap((effect) => effect.jobsFor?.(event) ?? []);

  start(app: App) {
    this.#app = app;
    this.#wakeAt(Date.now());
  }

  /** Unfinished jobs stay queued. */
  async stop() {
    this.#app = undefined;
    clearTimeout(this.#timer);
    await this.#claiming.waitForUnlock();
    await Promise.all(this.#running);
  }

  /** Sets the timer for jobs that have just been committed. */
  wakeFor(jobs: Pick<Job, "runAt">[]) {
    for (const { runAt } of jobs) this.#wakeAt(runAt.getTime() + HEAD_START_MS);
  }

  /**
   * Queues jobs outside any project's transaction, as when one job starts others. An id that is already queued is
   * ignored.
   */
  async add({ db }: App, jobs: Job[]) {
    await db.$executeRaw`${insertInto("Effect", jobs)} ON CONFLICT DO NOTHING`;
    this.wakeFor(jobs);
  }

  #wakeAt(time: number) {
    if (!this.#app || time >= this.#wakesAt) return;
    this.#wakesAt = time;
    clearTimeout(this.#timer);
    const wake = () => {
      this.#wakesAt = Number.POSITIVE_INFINITY;
      this.#wakeAt(Date.now() + MAX_SLEEP_MS);
      this.#claiming
        .runExclusive(() => this.#claim())
        .catch((error) => log.error(error, "The effect queue could not be read."));
    };
    this.#timer = setTimeout(wake, Math.max(0, time - Date.now()));
  }

  async #claim() {
    const app = this.#app;
    const capacity = MAX_CONCURRENT_JOBS - this.#running.size;
    this.#isBehind ||= capacity === 0;
    if (!app || capacity === 0) return;
    const jobs = await claim(app.db, capacity);
    this.#isBehind = jobs.length === capacity;
    for (const job of jobs) {
      const running = this.#run(app, job)
        .catch((error) => log.error(error, "An effect's result could not be stored."))
        .finally(() => {
          this.#running.delete(running);
          if (this.#isBehind) this.#wakeAt(Date.now() + MIN_SLEEP_MS);
        });
      this.#running.add(running);
    }
    if (this.#isBehind) return;
    const next = await app.db.effect.findFirst({ orderBy: { runAt: "asc" }, select: { runAt: true } });
    if (next) this.#wakeAt(Math.max(next.runAt.getTime(), Date.now() + MIN_SLEEP_MS));
  }

  async #run(app: App, job: Job) {
    const { id, name, attempts } = job;
    try {
      const effect = this.effects.find((known) => known.name === name);
      if (!effect) throw new Error("This server does not know the effect.");
      await effect.run(app, job.payload, job);
    } catch (error) {
      // The job runs again when its lease expires.
      if (error instanceof Postponed) {
        await app.db.effect.updateMany({ where: { id }, data: { attempts: attempts - 1 } });
        return;
      }
      log.warn({ effect: name, attempts, err: error }, "An effect failed.");
      if (attempts < MAX_ATTEMPTS) {
        const runAt = new Date(Date.now() + backoffMs(attempts));
        await app.db.effect.updateMany({ where: { id }, data: { runAt } });
        return this.#wakeAt(runAt.getTime());
      }
      await markFailed(app.db, job, error);
      return log.error({ effect: name }, 'A job has failed every attempt. Run "countersign jobs".');
    }
    await app.db.effect.deleteMany({ where: { id } });
  }
}
