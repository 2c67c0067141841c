import type pg from "pg";

export interface Listener {
  channel: string;
  onMessage(payload: string): void;
  /** Notifications sent while the connection was down are lost. */
  onReconnect(): void;
}

/** All that differs between the embedded database and a Postgres server. */
export interface Connection {
  pool: pg.Pool;
  /** Which database this is, with no credentials. */
  name: string;
  /** Whether other servers can use the same database. */
  isShared: boolean;
  listen(listener: Listener): Promise<void>;
  /** Resolves with the cause if the database stops permanently. Only the embedded one can. */
  stopped?: Promise<Error>;
  /** Rejects with that cause if the database has stopped. */
  close(): Promise<void>;
}
