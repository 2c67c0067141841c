// An in-memory copy of the erasures. It is small, and every read and write of content checks it.
import type { ContentRef } from "@/lib/platform/events/decider";
import type { Erasure } from "@/lib/platform/events/erasure";

/** Each erased ref's tombstone, or null if only a passage was redacted. */
const erased = new Map<string, Map<ContentRef, string | null>>();
const seenIds = new Set<string>();
const caches: ((projectId: string) => void)[] = [];

export const isErased = (projectId: string, ref: ContentRef) => erased.get(projectId)?.has(ref) ?? false;
export const tombstoneOf = (projectId: string, ref: ContentRef) => erased.get(projectId)?.get(ref);

/** Registers a cache that holds a project's content, or anything derived from it, to be cleared on erasure. */
export function onErasure(drop: (projectId: string) => void) {
  caches.push(drop);
}

/** Takes rows of the erasures' read table, and skips those already seen. */
export function cacheErasures(rows: { id: string; projectId: string; snapshot: unknown }[]) {
  for (const { id, projectId, snapshot } of rows.filter(({ id }) => !seenIds.has(id))) {
    const { tombstones, redactions = {} } = snapshot as Erasure;
    const known = erased.get(projectId) ?? new Map();
    for (const ref of Object.keys(redactions)) known.set(ref, known.get(ref) ?? null);
    for (const [ref, json] of Object.entries(tombstones)) known.set(ref, json);
    erased.set(projectId, known);
    seenIds.add(id);
    for (const drop of caches) drop(projectId);
  }
}
