import { SYSTEM } from "@/lib/platform/events/decider";
import type { Review } from "@/lib/reviews/review";
import { lapseOf } from "@/lib/tasks/lapse";
import type { Task } from "@/lib/tasks/task";
import type { Db } from "@/server/platform/db/client";
import type { Effect } from "@/server/platform/effects/effect";
import { transact } from "@/server/platform/events/transact";
import { releaseFormerReviewers } from "@/server/reviews/former-members";
import { unassignFormerReviewers } from "./former-members";
import { withdrawIfLapsed } from "./lapse";

const approvalsToCheck = (db: Db, projectId: string) => db.$queryRaw<{ review: Review; task: Task | null }[]>`
  SELECT review.snapshot AS review, task.snapshot AS task FROM "Review" review LEFT JOIN "Task" task ON task.id = "taskId"
  WHERE review."projectId" = ${projectId} AND state = 'approved' AND (
    review.snapshot#>'{versions,-1,erased}' IS NOT NULL OR "awaitedRef" IS NOT NULL AND task.id IS NOT NULL)`;

/** Release 0.1.0 kept approvals and assignments that were no longer valid. A migration queues this for each project. */
export const recheckEffect: Effect<{ projectId: string }> = {
  name: "review.recheck",
  run: (app, { projectId }) =>
    transact(app, projectId, SYSTEM, async (transaction) => {
      await releaseFormerReviewers(transaction);
      await unassignFormerReviewers(transaction);
      for (const { review, task } of await approvalsToCheck(transaction.db, projectId))
        if (lapseOf(review, task)) await withdrawIfLapsed(transaction, review.id);
    }),
};
