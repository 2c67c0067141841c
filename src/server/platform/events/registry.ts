import type { Db } from "../db/client";
import type { Effect } from "../effects/effect";
import type { Area } from "./area";
import type { Transaction } from "./transaction";

/** Something derived from the log, which can be built again from it. */
export interface Projection {
  name: string;
  /** Raise this when a code change makes the same events produce different rows. */
  version: number;
  rebuild(db: Db, projectId: string): Promise<void>;
}

/** Runs at the end of every write, in its transaction, and may respond to the events appended so far. */
export type Reaction = (transaction: Transaction) => Promise<void>;

/** All that the kernel knows of the features. A domain adds what it needs from those above it by declaration merging. */
export interface Registry {
  areas: Area[];
  /** Projections that are built from the areas' read tables. */
  indexes: Projection[];
  /** They run in this order. */
  reactions: Reaction[];
  effects: Effect[];
}

/** The database and the registry needed to read it. The app and a transaction both implement this. */
export interface Store {
  db: Db;
  registry: Registry;
}
