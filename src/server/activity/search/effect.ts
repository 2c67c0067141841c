import { Mutex } from "async-mutex";
import { memoize } from "es-toolkit";
import type { Erasure } from "@/lib/platform/events/erasure";
import { PLACEHOLDERS } from "@/lib/platform/events/placeholders";
import { type Effect, jobOf } from "@/server/platform/effects/effect";
import { announceStale } from "@/server/platform/realtime/io";
import { dropFromSearch, indexBatch } from "./indexer";

const WITH_NEW_TEXT = ["review.opened", "review.revised", "review.edited", "comment.added"];

/** Jobs fall due together, so that the queue merges them and one run indexes a whole burst. */
const BATCH_MS = 1_000;

/** A project's jobs run one at a time, so that they do not index the same rows. */
const mutexOf = memoize((_projectId: string) => new Mutex());

export const searchIndexing: Effect<{ projectId: string }> = {
  name: "search.index",
  jobsFor: ({ projectId, data }) =>
    WITH_NEW_TEXT.includes(data.type) ? [jobOf(searchIndexing, { projectId }, BATCH_MS - (Date.now() % BATCH_MS))] : [],
  async run(app, payload) {
    const hasMore = await mutexOf(payload.projectId).runExclusive(() => indexBatch(app, payload.projectId));
    // A backlog goes to the end of the queue after each batch, so that notifications do not wait for it.
    if (hasMore) await app.effects.add(app, [jobOf(searchIndexing, payload)]);
    else announceStale(app.io, "search", payload);
  },
};

/** The erasure's own transaction drops the entries. This drops any that a concurrent indexer added, and reindexes. */
export const searchErasure: Effect<{ id: string }> = {
  name: "search.erase",
  jobsFor: ({ streamId: id, data }) => (data.type === "content.erased" ? [jobOf(searchErasure, { id })] : []),
  async run(app, { id }) {
    const { projectId, snapshot } = await app.db.erasure.findUniqueOrThrow({ where: { id } });
    const { tombstones, redactions } = snapshot as unknown as Erasure;
    const refs = [...Object.keys({ ...tombstones, ...redactions }), ...PLACEHOLDERS.keys()];
    await mutexOf(projectId).runExclusive(() => dropFromSearch(app.db, projectId, refs));
    await app.effects.add(app, [jobOf(searchIndexing, { projectId })]);
  },
};
