// Spares a writer from replaying the streams that the last ones used. They are kept under the hash of the log's last
// event, so they are found only while the log is exactly as it was: not after a rollback or another server's write.
import { LRUCache } from "lru-cache";

export interface Replayed {
  state: unknown;
  sequence: number;
}

type Streams = Map<string, Replayed>;

const MAX_STREAMS_PER_PROJECT = 100;

const recent = new LRUCache<string, { hash: string; streams: Streams }>({
  maxSize: 2_000,
  sizeCalculation: ({ streams }) => streams.size + 1,
});

export function recentStreams(projectId: string, hash: string): ReadonlyMap<string, Replayed> {
  const known = recent.get(projectId);
  return known?.hash === hash ? known.streams : new Map();
}

/** `streams` are in order of use, and all as they are at `hash`. */
export function keepStreams(projectId: string, hash: string, streams: [string, Replayed][]) {
  recent.set(projectId, { hash, streams: new Map(streams.slice(-MAX_STREAMS_PER_PROJECT)) });
}
