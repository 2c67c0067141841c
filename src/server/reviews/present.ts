import type { ContentReader } from "@/lib/platform/events/decider";
import type { Target } from "@/lib/repositories/target";
import { currentVersion, type ReviewSummary } from "@/lib/reviews/review";
import type { Db } from "@/server/platform/db/client";
import { type Row, typedRow } from "@/server/platform/events/area";
import { loadContents } from "@/server/platform/events/contents";
import { reviews } from "./areas";
import type { ReviewRow } from "./find";

function summaryOf({ projectId, position, snapshot }: ReviewRow, read: ContentReader): ReviewSummary {
  const {
    sessionKey: _session,
    worktreeKey: _worktree,
    branchKey: _branch,
    answersRef: _answers,
    requestParts: _request,
    ...review
  } = snapshot;
  const { digest, titleRef, targetRef } = currentVersion(snapshot);
  return {
    ...review,
    versions: review.versions.map(
      ({ contentRef: _content, titleRef: _title, targetRef: _target, reportRef: _report, ...version }) => version,
    ),
    projectId,
    position,
    digest,
    title: read(titleRef),
    target: read<Target>(targetRef),
    delivered: review.delivery !== null || review.application?.state === "applied",
  };
}

/** The rows may be of several projects. Their order is kept. */
export async function presentReviews(db: Db, rows: Row[]): Promise<ReviewSummary[]> {
  const typed = rows.map((row) => typedRow(reviews, row));
  const summaries: ReviewSummary[] = [];
  for (const projectId of new Set(typed.map((row) => row.projectId))) {
    const own = [...typed.entries()].filter(([, row]) => row.projectId === projectId);
    const versions = own.map(([, { snapshot }]) => currentVersion(snapshot));
    const read = await loadContents(
      db,
      projectId,
      versions.flatMap(({ titleRef, targetRef }) => [titleRef, targetRef]),
    );
    for (const [index, row] of own) summaries[index] = summaryOf(row, read);
  }
  return summaries;
}

export const presentReview = async (db: Db, row: Row) => (await presentReviews(db, [row]))[0] as ReviewSummary;
