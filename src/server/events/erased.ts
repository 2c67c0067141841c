// What this server knows to be erased. It is small, and asked on every read and write of content, so it is kept in memory.
import type { ContentRef } from "@/lib/events/decider";
import type { Erasure } from "@/lib/events/erasure";

const tombstones = new Map<string, Map<ContentRef, string>>();
const caches: ((projectId: string) => void)[] = [];

export const tombstoneOf = (projectId: string, ref: ContentRef) => tombstones.get(projectId)?.get(ref);

/** For each cache that holds a project's content, or anything made from it. */
export function onErasure(drop: (projectId: string) => void) {
  caches.push(drop);
}

/** Takes rows of the erasures' read table. Hearing of one again changes nothing. */
export function noteErasures(rows: { projectId: string; snapshot: unknown }[]) {
  for (const { projectId, snapshot } of rows) {
    const known = tombstones.get(projectId) ?? new Map();
    const sizeBefore = known.size;
    for (const [ref, json] of Object.entries((snapshot as Erasure).tombstones)) known.set(ref, json);
    tombstones.set(projectId, known);
    if (known.size > sizeBefore) for (const drop of caches) drop(projectId);
  }
}
