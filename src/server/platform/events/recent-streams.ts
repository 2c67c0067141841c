// Caches recently used streams, so that a writer need not replay them. The key includes the hash of the log's last
// event, so a rollback or another server's write causes a cache miss.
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

/** `streams` are ordered from least to most recently used, and hold their state at `hash`. */
export function cacheStreams(projectId: string, hash: string, streams: [string, Replayed][]) {
  recent.set(projectId, { hash, streams: new Map(streams.slice(-MAX_STREAMS_PER_PROJECT)) });
}
