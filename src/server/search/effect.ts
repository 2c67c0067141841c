import type { App } from "../app";
import { type Effect, jobOf } from "../effects/effect";
import { indexBatch } from "./indexer";

const WITH_NEW_TEXT = ["review.opened", "review.revised", "review.edited", "comment.added"];

/** A project's jobs take turns: the first indexes a whole burst, and the others find nothing left to do. */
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
  jobsFor: ({ projectId, data }) => (WITH_NEW_TEXT.includes(data.type) ? [jobOf(searchIndexing, { projectId })] : []),
  async run(app, payload) {
    // A backlog goes to the end of the queue after each batch, so that notifications do not wait for it.
    if (await indexInTurn(app, payload.projectId)) await app.effects.add(app, [jobOf(searchIndexing, payload)]);
  },
};
