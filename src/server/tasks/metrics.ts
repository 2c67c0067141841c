import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { type Measured, metricsOf, periodStart } from "@/lib/tasks/metrics";
import { readableProjectId } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import { Prisma } from "@/server/platform/db/generated/client";
import { selectJson } from "@/server/platform/events/sql";

export const metricsInput = z.object({
  projectId: idField.optional(),
  days: z.int().min(1).max(366).default(30),
  /** How far the reader's clock is ahead of UTC, so that days are theirs. */
  offsetMinutes: z.int().min(-720).max(840).default(0),
});

export async function readMetrics(context: Context, input: z.infer<typeof metricsInput>) {
  const projectId = await readableProjectId(context, input);
  const start = periodStart(Date.now(), input.days, input.offsetMinutes);
  const tasks = await selectJson<Measured>(
    context.app.db,
    Prisma.sql`SELECT snapshot->'createdAt' AS "createdAt", snapshot->'doneAt' AS "doneAt",
        snapshot->'waits' AS waits, snapshot->'approvals' AS approvals
      FROM "Task" WHERE "projectId" = ${projectId} AND "updatedAt" >= ${new Date(start).toISOString()}`,
  );
  return metricsOf(tasks, start, input.days);
}
