import type { Erasure } from "@/lib/events/erasure";
import type { App } from "../app";
import { type Effect, jobOf } from "../effects/effect";
import { dropFromSearch, indexBatch } from "./indexer";

const WITH_NEW_TEXT = ["review.opened", "review.revised", "review.edited", "comment.added"];

/** Jobs fall due together, so that the queue merges them and one run indexes a whole burst. */
const BATCH_MS = 1_000;

/** A project's jobs take turns, so that they do not index the same rows. */
const turns = new Map<string, Promise<unknown>>();

function indexInTurn({ db }: App, projectId: string) {
  const turn = (turns.get(projectId) ?? Promise.resolve()).then(() => indexBatch(db, projectId));
  turns.set(
    projectId,
    turn.catch(() => {}),
  );
  return turn;
}

export const searchIndexing: Effect<{ projectId: string }> = {
  name: "search.index",
  jobsFor: ({ projectId, data }) =>
    WITH_NEW_TEXT.includes(data.type) ? [jobOf(searchIndexing, { projectId }, BATCH_MS - (Date.now() % BATCH_MS))] : [],
  async run(app, payload) {
    // A backlog goes to the end of the queue after each batch, so that notifications do not wait for it.
    if (await indexInTurn(app, payload.projectId)) await app.effects.add(app, [jobOf(searchIndexing, payload)]);
  },
};

/** The erasure's own transaction drops the entries. This drops any that an indexer was making just then, and makes new ones. */
export const searchErasure: Effect<{ id: string }> = {
  name: "search.erase",
  jobsFor: ({ streamId: id, data }) => (data.type === "content.erased" ? [jobOf(searchErasure, { id })] : []),
  async run(app, { id }) {
    const { projectId, snapshot } = await app.db.erasure.findUniqueOrThrow({ where: { id } });
    await turns.get(projectId);
    await dropFromSearch(app.db, projectId, Object.keys((snapshot as unknown as Erasure).tombstones));
    await app.effects.add(app, [jobOf(searchIndexing, { projectId })]);
  },
};
