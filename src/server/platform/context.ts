import type { IncomingHttpHeaders } from "node:http";
import type { Actor } from "./actor";
import type { Database } from "./db/client";
import type { EffectQueue } from "./effects/queue";
import type { Feed } from "./events/feed";
import type { CreatingRequest } from "./events/idempotency";
import type { Registry } from "./events/registry";
import type { Io } from "./realtime/io";
import type { Settings } from "./settings";

/** The running server's parts. A domain adds its own by declaration merging. */
export interface App {
  settings: Settings;
  secret: string;
  /** The address for links that are made outside any request. */
  url: string;
  db: Database;
  registry: Registry;
  feed: Feed;
  effects: EffectQueue;
  io: Io;
  /** Aborted when the server begins to shut down. */
  stopping: AbortSignal;
}

/** What every verb is given. */
export interface Context<Caller = Actor> {
  app: App;
  actor: Caller;
  /** The address for links in the answer: the public one, or else the one that the caller used. */
  origin: string;
  /** Makes `write` idempotent: a repeated call gets the first call's result. */
  request?: CreatingRequest;
}

export interface RequestContext extends Context<Actor | null> {
  /** The caller's IP address. */
  address: string;
  headers: IncomingHttpHeaders;
  setCookies(headers: Headers): void;
}
