// The other open or executing plans of a repository that will change the same files as a plan.

import { groupOf } from "@/lib/identity/projects/repositories";
import { lastSegment } from "@/lib/platform/paths/last-segment";
import { isFilePath } from "@/lib/platform/paths/mentions";
import type { Target } from "@/lib/repositories/target";
import type { Report } from "@/lib/reviews/assess";
import { PLAN } from "@/lib/reviews/kinds/plan";
import type { Overlap } from "@/lib/reviews/overlap";
import { currentVersion, type Review } from "@/lib/reviews/review";
import { isFinished, type Task } from "@/lib/tasks/task";
import { readProject } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";
import { loadContents } from "@/server/platform/events/contents";
import { selectJson } from "@/server/platform/events/sql";
import { createPacer } from "@/server/platform/pace";
import { type ReviewRow, readReview } from "@/server/reviews/find";
import { filesOfPlan } from "@/server/reviews/glance";
import { openVersion } from "@/server/reviews/versions";

/** Of a project's open tasks, those that changed last. */
const MAX_COMPARED = 1_000;
const MAX_FILES = 100;

const isExecuting = ({ state, withdrawal }: Review) =>
  state === "approved" || withdrawal?.reason === "approved_in_terminal";
const isOpen = ({ state }: Review) => state === "pending" || state === "change_requested";

/** The latest plan of each unfinished task, if that plan may still be carried out. */
async function plansInPlay(db: Db, projectId: string, onlyTaskId?: string) {
  const rows = await selectJson<{ task: Task; review: Review }>(
    db,
    Prisma.sql`SELECT task.snapshot AS task, review.snapshot AS review FROM (
        SELECT id, snapshot FROM "Task" WHERE "projectId" = ${projectId} AND "checkoutKey" IS NOT NULL
          AND snapshot->>'doneAt' IS NULL ${onlyTaskId ? Prisma.sql`AND id = ${onlyTaskId}` : Prisma.empty}
        ORDER BY position DESC LIMIT ${MAX_COMPARED}
      ) task, LATERAL (
        SELECT snapshot FROM "Review" WHERE "taskId" = task.id AND kind = ${PLAN} ORDER BY "sortKey" DESC LIMIT 1
      ) review`,
  );
  return rows
    .filter(({ task, review }) => !isFinished(task) && (isOpen(review) || (isExecuting(review) && isInForce(task))))
    .map(({ review }) => review);
}

/** A task that was sent back keeps its plan's approval on record. */
const isInForce = ({ approval, planState }: Task) => approval !== null || planState === "approved_in_terminal";

async function filesOf({ app }: Context, row: Pick<ReviewRow, "projectId" | "snapshot">) {
  const { plan } = await openVersion(app, row, row.snapshot.versions.length);
  return plan ? filesOfPlan(plan).changed.filter(isFilePath) : [];
}

export async function listOverlaps(context: Context, { id }: { id: string }) {
  const { db } = context.app;
  const row = await readReview(context, id);
  const { projectId, snapshot: own } = row;
  const files = new Set(await filesOf(context, row));
  if (files.size === 0 || !own.taskId || (await plansInPlay(db, projectId, own.taskId))[0]?.id !== id) return [];

  const others = (await plansInPlay(db, projectId)).filter(({ taskId }) => taskId !== own.taskId);
  const refs = [own, ...others].map(currentVersion).flatMap((each) => [each.targetRef, each.reportRef, each.titleRef]);
  const read = await loadContents(db, projectId, refs);
  const targetOf = (review: Review) => read<Target>(currentVersion(review).targetRef);
  const target = targetOf(own);
  const group = groupOf((await readProject(db, projectId)).repositories ?? [], target?.repositoryId).map(
    (each) => each.id,
  );
  // A clone that could not be identified is known only by its folder's name.
  const isSameRepository = (other: Target | null) =>
    target?.repositoryId
      ? group.includes(other?.repositoryId ?? "")
      : !!other && !other.repositoryId && other.repository === target?.repository;

  const names = new Set([...files].map(lastSegment));
  const overlaps: Overlap[] = [];
  const pace = createPacer();
  for (const review of others.filter((each) => isSameRepository(targetOf(each)))) {
    const { titleRef, reportRef } = currentVersion(review);
    // The stored paths spare most plans a parse.
    if (!read<Report>(reportRef).paths.some((path) => names.has(lastSegment(path)))) continue;
    const shared = (await filesOf(context, { projectId, snapshot: review })).filter((path) => files.has(path));
    if (shared.length > 0) {
      const listed = { files: shared.slice(0, MAX_FILES), total: shared.length };
      overlaps.push({ id: review.id, title: read(titleRef), isExecuting: isExecuting(review), ...listed });
    }
    await pace();
  }
  return overlaps.sort((a, b) => b.total - a.total || a.id.localeCompare(b.id));
}
