// Walks a project's log stream by stream, which keeps memory bounded.

import { setImmediate } from "node:timers/promises";
import { metadataOf, type StoredEvent } from "@/lib/platform/events/chain";
import { pseudonymized } from "@/lib/platform/events/pseudonym";
import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";
import { type Area, type Row, rowOf } from "./area";
import { FIRST_HASH, hashOf } from "./hash";
import { memberErasuresIn, takesPseudonyms } from "./pseudonyms";
import { EVENT_BATCH, selectEvents } from "./sql";

type LinkedEvent = StoredEvent & { previousHash: string | null };

/** The log cannot be trusted from here on. */
export class BrokenLog extends Error {}

/** The database reads the next batch while the caller works on this one. */
async function* eventBatches(db: Db, projectId: string, area: Area) {
  const previousHash = Prisma.sql`, (SELECT hash FROM "Event" previous
    WHERE previous."projectId" = ${projectId} AND previous.position = "Event".position - 1) AS "previousHash"`;
  const after = ({ streamId, sequence } = { streamId: "", sequence: 0 }) =>
    selectEvents<LinkedEvent>(
      db,
      Prisma.sql`WHERE "projectId" = ${projectId} AND area = ${area.name} AND ("streamId", sequence) > (${streamId}, ${sequence})
        ORDER BY "streamId", sequence LIMIT ${EVENT_BATCH}`,
      previousHash,
    );
  let events = await after();
  while (events.length > 0) {
    const next = after(events.at(-1));
    // Avoids an unhandled rejection if the caller stops early.
    next.catch(() => {});
    await setImmediate();
    yield events;
    events = await next;
  }
}

export interface ReplayedBatch {
  events: StoredEvent[];
  /** The expected read-table rows of the streams that this batch completes. */
  rows: Row[];
}

/** With `checksHashes`, each event is checked against the hash of the one before it in the log, before it is built on. */
export async function* replayArea(
  db: Db,
  projectId: string,
  area: Area,
  { checksHashes = true } = {},
): AsyncGenerator<ReplayedBatch> {
  const erasures = takesPseudonyms(area) ? await memberErasuresIn(db, projectId) : [];
  let last: StoredEvent | undefined;
  let snapshot: unknown = null;
  const rowAt = ({ streamId: id, position }: StoredEvent) => rowOf(area, { id, projectId, position, snapshot });
  for await (const events of eventBatches(db, projectId, area)) {
    const rows: Row[] = [];
    for (const event of events) {
      const { position, sequence, streamId } = event;
      const earlier = last?.streamId === streamId ? last.sequence : 0;
      if (checksHashes && event.hash !== hashOf(event.previousHash ?? FIRST_HASH, event))
        throw new BrokenLog(`event ${position} has been altered`);
      if (sequence !== earlier + 1) throw new BrokenLog(`the stream of event ${position} lacks an earlier one`);
      if (last && earlier === 0) rows.push(rowAt(last));
      const read = pseudonymized(event, erasures);
      snapshot = area.evolve(earlier === 0 ? null : snapshot, read.data, metadataOf(read));
      last = event;
    }
    yield { events, rows };
  }
  if (last) yield { events: [], rows: [rowAt(last)] };
}
