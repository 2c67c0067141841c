import type { ContentRef } from "@/lib/events/decider";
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
