import { z } from "zod";
import { idField } from "@/lib/fields";
import { type Measured, metricsOf, periodStart } from "@/lib/task/metrics";
import type { Context } from "../app";
import { readableProjectId } from "../project/scope";

export const metricsInput = z.object({
  projectId: idField.optional(),
  days: z.int().min(1).max(366).default(30),
  /** How far the reader's clock is ahead of UTC, so that days are theirs. */
  offsetMinutes: z.int().min(-720).max(840).default(0),
});

export async function readMetrics(context: Context, input: z.infer<typeof metricsInput>) {
  const projectId = await readableProjectId(context, input);
  const start = periodStart(Date.now(), input.days, input.offsetMinutes);
  const [result] = await context.app.db.$queryRaw<{ tasks: string | null }[]>`
    SELECT json_agg(measured)::text AS tasks
    FROM "Task", jsonb_to_record(snapshot) AS measured("createdAt" text, "doneAt" text, waits jsonb, approvals jsonb)
    WHERE "projectId" = ${projectId} AND "updatedAt" >= ${new Date(start).toISOString()}`;
  return metricsOf(JSON.parse(result?.tasks ?? "[]") as Measured[], start, input.days);
}
