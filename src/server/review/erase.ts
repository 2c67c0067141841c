import { type ContentRef, existing } from "@/lib/events/decider";
import { ERASED } from "@/lib/events/erasure";
import type { Report } from "@/lib/review/assess";
import { currentVersion, type Version } from "@/lib/review/review";
import type { Db } from "../db/client";
import { comments, ROW_FIELDS, reviews, typedRow } from "../events/areas";
import { eraseContent, textsToErase } from "../events/erase";
import type { Transaction } from "../events/transaction";
import { versionOf } from "./find";

const NO_REPORT: Report = { findings: [], omitted: 0, paths: [] };

export const versionsHolding = (db: Db, projectId: string, refs: ContentRef[]) => db.$queryRaw<
  { id: string; numbers: number[] }[]
>`SELECT id, array_agg((version->>'number')::int) AS numbers FROM "Review", jsonb_array_elements(snapshot->'versions') version
  WHERE "projectId" = ${projectId} AND version->>'contentRef' = ANY(${refs}) GROUP BY id`;

/** A title or a report is often the same in other versions, and then tells nothing that those do not. */
async function isUsedElsewhere(
  transaction: Transaction,
  id: string,
  kept: Version[],
  erasedRefs: ContentRef[],
  field: "titleRef" | "reportRef",
  ref: ContentRef,
) {
  if (kept.some((version) => version[field] === ref)) return true;
  const [other] = await transaction.db.$queryRaw<unknown[]>`
    SELECT id FROM "Review", jsonb_array_elements(snapshot->'versions') version
    WHERE "projectId" = ${transaction.projectId} AND id <> ${id} AND version->>${field} = ${ref} AND version->'erased' IS NULL
      AND version->>'contentRef' <> ALL(${erasedRefs}) LIMIT 1`;
  return other !== undefined;
}

/** Erases versions of a review of any kind, with their titles, their findings and what comments quote from them. */
export async function eraseVersions(transaction: Transaction, id: string, numbers: number[]) {
  const before = existing(await transaction.load(reviews, id));
  const versions = numbers.map((number) => versionOf(before, number)).filter(({ erased }) => !erased);
  let review = before;
  for (const { number } of versions) review = await transaction.execute(reviews, id, { type: "erase", number });
  const kept = review.versions.filter(({ erased }) => !erased);

  const erasedRefs = versions.map(({ contentRef }) => contentRef);

  const standIns: [ContentRef, unknown][] = [];
  // Answers are filed under the questions' own words.
  if (before.answersRef && versions.includes(currentVersion(before))) standIns.push([before.answersRef, {}]);
  for (const { contentRef, titleRef, reportRef } of versions) {
    standIns.push([contentRef, ERASED]);
    if (!(await isUsedElsewhere(transaction, id, kept, erasedRefs, "titleRef", titleRef)))
      standIns.push([titleRef, ERASED]);
    if (!(await isUsedElsewhere(transaction, id, kept, erasedRefs, "reportRef", reportRef)))
      standIns.push([reportRef, NO_REPORT]);
  }
  // A change set's conflicts quote its files.
  const { state, detailRef } = review.application ?? {};
  if (state === "conflict" && detailRef && review.versions.at(-1)?.erased) standIns.push([detailRef, {}]);
  for (const row of await transaction.db.comment.findMany({ where: { reviewId: id }, select: ROW_FIELDS })) {
    const comment = typedRow(comments, row).snapshot;
    if (!versions.some(({ number }) => number === comment.version)) continue;
    if (comment.anchorRef) standIns.push([comment.anchorRef, { quote: ERASED, prefix: "", suffix: "", start: 0 }]);
    // A suggestion mostly repeats the passage that it would replace.
    standIns.push(...(await textsToErase(transaction, [comment.suggestionRef])));
  }
  await eraseContent(transaction, standIns);
}
