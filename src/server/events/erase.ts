import type { ContentRef } from "@/lib/events/decider";
import { ERASED } from "@/lib/events/erasure";
import { newId } from "../ids";
import { dropFromSearch } from "../search/indexer";
import { erasures } from "./areas";
import type { Transaction } from "./transaction";

/**
 * Erases stored content for good, wherever in the project it is used. The caller has checked who may.
 * Each ref comes with what its readers get from now on: `ERASED` for a text, or else an empty value of its shape.
 */
export async function eraseContent(transaction: Transaction, standIns: [ContentRef, unknown][]) {
  if (standIns.length === 0) return;
  const { db, projectId } = transaction;
  const tombstones = Object.fromEntries(standIns.map(([ref, standIn]) => [ref, JSON.stringify(standIn)]));
  await transaction.open(erasures, newId(), { tombstones });
  await db.$executeRaw`
    UPDATE "Content" SET json = tombstone.value FROM jsonb_each_text(${JSON.stringify(tombstones)}::jsonb) tombstone
    WHERE "projectId" = ${projectId} AND digest = tombstone.key`;
  await dropFromSearch(db, projectId, Object.keys(tombstones));
}

/** Stand-ins for those of the texts that are not erased yet. An empty one says nothing, and has a meaning of its own. */
export async function textsToErase(transaction: Transaction, refs: (ContentRef | null)[]) {
  const read = await transaction.read(refs);
  return refs.flatMap((ref): [ContentRef, string][] =>
    ref && !["", ERASED].includes(read(ref)) ? [[ref, ERASED]] : [],
  );
}
