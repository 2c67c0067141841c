import { ISSUE_DRAFT, issueOf } from "@/lib/issues/draft";
import { isInDoubt } from "@/lib/issues/issue";
import { prefilledLink, siteOf } from "@/lib/issues/links";
import { stageOf } from "@/lib/issues/stage";
import { currentVersion } from "@/lib/reviews/review";
import { authorize } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContents } from "@/server/platform/events/contents";
import { type Found, readDraft } from "./find";
import { privacyOf } from "./privacy";
import type { Place } from "./record";

async function summaryOf(db: Db, { projectId, review, issue }: Found) {
  const { titleRef } = currentVersion(review);
  const { filed, origin } = issue;
  const read = await loadContents(db, projectId, [titleRef, filed?.placeRef ?? null]);
  return {
    id: review.id,
    title: read(titleRef),
    ownerId: review.ownerId,
    openedAt: review.openedAt,
    origin,
    stage: stageOf(review.state, issue),
    filed: filed && { number: filed.number, state: filed.state, ...read<Place>(filed.placeRef) },
  };
}

export async function getDraft(context: Context, { id }: { id: string }) {
  const { app } = context;
  const found = await readDraft(context, "read", id);
  const { review, issue } = found;
  const { digest, number: version } = currentVersion(review);
  const summary = await summaryOf(app.db, found);
  const privacy = await privacyOf(app.db, found);
  const { draft } = privacy;
  const last = issue.attempts.at(-1);
  return {
    ...summary,
    ...privacy,
    digest,
    version,
    removed: Object.values(issue.removed).reduce((sum, count) => sum + count, 0),
    attempts: issue.attempts.length,
    lastAttempt: last ? { userId: last.userId, at: last.at, failure: last.failure } : null,
    isInDoubt: !issue.filed && issue.attempts.some(isInDoubt),
    // Opening the link sends the text, so there is none before a confirmation.
    link:
      summary.stage === "by_hand" && draft?.repository
        ? prefilledLink(siteOf(app.settings.githubApiUrl), draft.repository, issueOf(draft))
        : null,
  };
}

const MAX_LISTED = 200;

/** The project's latest drafts, newest first. */
export async function listDrafts({ app: { db }, actor }: Context, { projectId }: { projectId: string }) {
  await authorize(db, actor, "read", projectId);
  const rows = await db.$queryRaw<Found[]>`
    SELECT i."projectId", r.snapshot AS review, i.snapshot AS issue FROM "Issue" i JOIN "Review" r USING (id)
    WHERE r."projectId" = ${projectId} AND r.kind = ${ISSUE_DRAFT} ORDER BY r."sortKey" DESC LIMIT ${MAX_LISTED}`;
  await loadContents(
    db,
    projectId,
    rows.flatMap(({ review, issue }) => [currentVersion(review).titleRef, issue.filed?.placeRef ?? null]),
  );
  return Promise.all(rows.map((found) => summaryOf(db, found)));
}
