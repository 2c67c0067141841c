import { type ContentRef, existing } from "@/lib/platform/events/decider";
import type { ReviewEvent } from "@/lib/reviews/events";
import { currentVersion, type Review } from "@/lib/reviews/review";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { selectStream } from "@/server/platform/events/sql";
import type { Transaction } from "@/server/platform/events/transaction";
import { comments, reviews } from "../areas";
import { versionOf } from "../find";
import { releaseRequestOf } from "../request";
import { eraseComment } from "./comments";
import type { Released } from "./unshared";

export const versionsHolding = (db: Db, projectId: string, refs: ContentRef[]) => db.$queryRaw<
  { id: string; numbers: number[] }[]
>`SELECT id, array_agg((version->>'number')::int) AS numbers FROM "Review", jsonb_array_elements(snapshot->'versions') version
  WHERE "projectId" = ${projectId} AND version->>'contentRef' = ANY(${refs}) GROUP BY id`;

/** Content that quotes the review's versions, and that its kind's own events refer to. */
async function quotingRefsOf({ db, registry, projectId }: Transaction, { id, kind }: Review) {
  const { decider } = registry.kinds[kind];
  if (!decider?.quotingRefOf) return [];
  const events = await selectStream(db, projectId, reviews.name, id);
  return events.flatMap(({ data }) => decider.quotingRefOf?.(data as ReviewEvent) ?? []);
}

/** Erases versions of a review of any kind. Returns their texts, titles and findings, and what comments quote from them. */
export async function eraseVersions(transaction: Transaction, id: string, numbers: number[]) {
  const before = existing(await transaction.load(reviews, id));
  const versions = [...new Set(numbers)].map((number) => versionOf(before, number)).filter(({ erased }) => !erased);
  const released: Released[] = [];
  for (const { number, contentRef, titleRef, reportRef } of versions) {
    await transaction.execute(reviews, id, { type: "erase", number });
    released.push([contentRef, "text"], [titleRef, "text"], [reportRef, "report"]);
  }
  if (released.length === 0) return released;
  const after = existing(await transaction.load(reviews, id));
  if (after.versions.every(({ erased }) => erased)) released.push(...(await releaseRequestOf(transaction, after)));
  // Answers are keyed by the questions' text.
  if (before.answersRef && versions.includes(currentVersion(before))) released.push([before.answersRef, "record"]);
  for (const ref of await quotingRefsOf(transaction, before)) released.push([ref, "record"]);
  for (const row of await transaction.db.comment.findMany({ where: { reviewId: id }, select: ROW_FIELDS })) {
    const comment = typedRow(comments, row).snapshot;
    // A suggestion mostly repeats the passage that it would replace.
    if (comment.anchorRef && versions.some(({ number }) => number === comment.version))
      released.push(...(await eraseComment(transaction, comment, ["anchor", "suggestion"])));
  }
  return released;
}
