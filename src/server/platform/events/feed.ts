import { EventEmitter } from "node:events";
import { Mutex } from "async-mutex";
import { memoize } from "es-toolkit";
import type { LiveUpdate } from "@/lib/platform/live";
import type { Database, Db } from "../db/client";
import type { Connection } from "../db/connection";
import { log } from "../log";
import type { AreaKey, Row } from "./area";
import { cacheErasures } from "./erased";
import { table } from "./sql";
import { type Commit, LOG_CHANNEL, THIS_SERVER } from "./transaction";

const RETRY_MS = 1_000;

export type Span = Pick<LiveUpdate, "projectId" | "from" | "to">;
export type RowsOf = (area: AreaKey) => Row[] | Promise<Row[]>;
type Presenter = (db: Db, span: Span, rowsOf: RowsOf) => Promise<LiveUpdate>;
type Subscriber = (update: LiveUpdate) => void | Promise<void>;

/**
 * Delivers each project's updates to this server's subscribers, in order and without gaps, whichever server wrote them.
 */
export class Feed {
  /** For a request that waits on one thing. A subscriber emits that thing's id when it has changed. */
  readonly changed = new EventEmitter().setMaxListeners(0);
  readonly #subscribers: Subscriber[] = [];
  readonly #cursors = new Map<string, number>();
  readonly #mutexOf = memoize((_projectId: string) => new Mutex());

  constructor(
    private readonly db: Database,
    private readonly present: Presenter,
  ) {}

  async start(connection: Connection) {
    for (const { projectId, position } of await this.db.logHead.findMany()) this.#cursors.set(projectId, position);
    cacheErasures(await this.db.erasure.findMany());
    await connection.listen({
      channel: LOG_CHANNEL,
      onMessage: (payload) => {
        const [projectId, to, writer] = JSON.parse(payload);
        // This server's own commits arrive through `publish`. The delayed read covers a commit whose reply was lost.
        setTimeout(() => this.#advance(projectId, to), writer === THIS_SERVER ? RETRY_MS : 0).unref();
      },
      onReconnect: () => this.#catchUp(),
    });
    await this.#catchUp();
  }

  /** A project's next update waits until every subscriber is done with this one. */
  subscribe(subscriber: Subscriber) {
    this.#subscribers.push(subscriber);
  }

  /** Rows may be newer than `to`. That is harmless: each carries its own position, and is sent again. */
  read(span: Span) {
    const rowsOf: RowsOf = (area) => this.db.$queryRaw<Row[]>`
      SELECT id, "projectId", position, snapshot FROM ${table(area.name)}
      WHERE "projectId" = ${span.projectId} AND position > ${span.from}`;
    return this.present(this.db, span, rowsOf);
  }

  publish(commit: Commit) {
    const rowsOf: RowsOf = (area) =>
      commit.rows.filter((changed) => changed.area.name === area.name).map(({ row }) => row);
    return this.#advance(commit.projectId, commit.to, { from: commit.from, rowsOf });
  }

  async #catchUp() {
    try {
      for (const { projectId, position } of await this.db.logHead.findMany()) void this.#advance(projectId, position);
    } catch {
      setTimeout(() => this.#catchUp(), RETRY_MS).unref();
    }
  }

  #advance(projectId: string, to: number, committed?: { from: number; rowsOf: RowsOf }): Promise<void> {
    const step = async () => {
      const from = this.#cursors.get(projectId) ?? 0;
      if (to <= from) return;
      const span = { projectId, from, to };
      const update = await (committed?.from === from ? this.present(this.db, span, committed.rowsOf) : this.read(span));
      for (const subscriber of this.#subscribers) await subscriber(update);
      this.#cursors.set(projectId, to);
    };
    return this.#mutexOf(projectId)
      .runExclusive(step)
      .catch((error) => {
        log.error(error, "An update could not be sent; trying again.");
        setTimeout(() => this.#advance(projectId, to), RETRY_MS).unref();
      });
  }
}
