import type { ContentRef } from "@/lib/platform/events/decider";
import { PLACEHOLDERS, placeholderOf, type Shape } from "@/lib/platform/events/placeholders";
import type { AreaKey } from "@/server/platform/events/area";
import { eraseContent } from "@/server/platform/events/erase";
import type { Transaction } from "@/server/platform/events/transaction";
import { comments, reviews } from "../areas";

/** A content that a review or a comment no longer points to. */
export type Released = [ContentRef, Shape];

/** The read tables lag behind the transaction until it ends. */
async function changedIn(transaction: Transaction) {
  const states = new Map<string, unknown>();
  for (const area of [reviews, comments] as AreaKey[]) {
    for (const { streamId } of transaction.eventsOf(area)) states.set(streamId, await transaction.load(area, streamId));
  }
  return states;
}

/**
 * The refs that are still used by a comment, an unerased version or an event of any other area. A task's title that was
 * copied from its plan does not count, and is erased with the plan's.
 */
async function stillUsed(transaction: Transaction, refs: ContentRef[]) {
  const { db, projectId } = transaction;
  const changed = await changedIn(transaction);
  const ids = [...changed.keys()];
  const used = await db.$queryRaw<{ ref: string }[]>`
    SELECT ref[1] FROM (
      SELECT snapshot FROM "Review" WHERE "projectId" = ${projectId} AND id <> ALL(${ids})
      UNION ALL SELECT snapshot FROM "Comment" WHERE "projectId" = ${projectId} AND id <> ALL(${ids})
      UNION ALL SELECT jsonb_array_elements(${JSON.stringify([...changed.values()])}::jsonb)
    ) states, regexp_matches(
      (snapshot - 'versions')::text || jsonb_path_query_array(snapshot, '$.versions[*] ? (!exists(@.erased))')::text,
      '[0-9a-f]{64}', 'g'
    ) ref WHERE ref[1] = ANY(${refs})
    UNION SELECT value FROM "Event", jsonb_each_text(data)
    WHERE "projectId" = ${projectId} AND area NOT IN (${reviews.name}, ${comments.name}) AND value = ANY(${refs})
      AND NOT (key = 'titleRef' AND (type = 'task.planned' OR data @> '{"titledByPlan": true}'))`;
  return new Set(used.map(({ ref }) => ref));
}

/** Permanently erases each of these that nothing else in the project uses. */
export async function eraseUnshared(transaction: Transaction, released: Released[], versionDigests?: string[]) {
  const stored = released.filter(([ref]) => !PLACEHOLDERS.has(ref));
  if (stored.length === 0) return;
  const refs = stored.map(([ref]) => ref);
  const used = await stillUsed(transaction, refs);
  const unused = stored.filter(([ref]) => !used.has(ref));
  transaction.erasedRefs.push(...used);
  await eraseContent(
    transaction,
    unused.map(([ref, shape]) => [ref, placeholderOf(shape)]),
    versionDigests,
  );
}
