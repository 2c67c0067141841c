// What this server knows to be erased. It is small, and asked on every read and write of content, so it is kept in memory.
import type { ContentRef } from "@/lib/platform/events/decider";
import type { Erasure } from "@/lib/platform/events/erasure";

/** Null for a content that only lost a passage. */
const erased = new Map<string, Map<ContentRef, string | null>>();
const noted = new Set<string>();
const caches: ((projectId: string) => void)[] = [];

export const isErased = (projectId: string, ref: ContentRef) => erased.get(projectId)?.has(ref) ?? false;
export const tombstoneOf = (projectId: string, ref: ContentRef) => erased.get(projectId)?.get(ref);

/** For each cache that holds a project's content, or anything made from it. */
export function onErasure(drop: (projectId: string) => void) {
  caches.push(drop);
}

/** Takes rows of the erasures' read table. Hearing of one again changes nothing. */
export function noteErasures(rows: { id: string; projectId: string; snapshot: unknown }[]) {
  for (const { id, projectId, snapshot } of rows.filter(({ id }) => !noted.has(id))) {
    const { tombstones, redactions = {} } = snapshot as Erasure;
    const known = erased.get(projectId) ?? new Map();
    for (const ref of Object.keys(redactions)) known.set(ref, known.get(ref) ?? null);
    for (const [ref, json] of Object.entries(tombstones)) known.set(ref, json);
    erased.set(projectId, known);
    noted.add(id);
    for (const drop of caches) drop(projectId);
  }
}
