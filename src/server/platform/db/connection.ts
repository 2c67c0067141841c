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
  /** Which database this is, with no credentials. */
  name: string;
  /** Whether other servers can use the same database. */
  isShared: boolean;
  listen(listener: Listener): Promise<void>;
  /** Gives the cause, if the database stops for good. Only the embedded one does. */
  stopped?: Promise<Error>;
  /** Fails with that cause if it has stopped. */
  close(): Promise<void>;
}
