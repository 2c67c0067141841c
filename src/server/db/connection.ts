import type pg from "pg";

export interface Listener {
  channel: string;
  hear(payload: string): void;
  /** Called after a lost connection is back, since what was sent meanwhile is gone. */
  catchUp(): void;
}

/** All that differs between the embedded database and a Postgres server. */
export interface Connection {
  pool: pg.Pool;
  /** Whether other servers can use the same database. */
  isShared: boolean;
  listen(listener: Listener): Promise<void>;
  close(): Promise<void>;
}
