import { IDLE_AFTER_MS } from "@/lib/tasks/task";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";

/** For a row of "Task": its last change, report of changed files or work by one of its sessions, as an ISO time. */
export const ACTIVE_AT = Prisma.raw(`greatest(
  "Task"."updatedAt",
  (SELECT snapshot ->> 'at' FROM "Footprint" WHERE id = "Task".id),
  (SELECT max(snapshot ->> 'workedAt') FROM "AgentSession"
    WHERE "taskIds" @> ARRAY["Task".id] AND "taskIds"[cardinality("taskIds")] = "Task".id)
)`);

export const idleAtOf = (activeAt: string) => Date.parse(activeAt) + IDLE_AFTER_MS;

export async function isIdle(db: Db, taskId: string) {
  const [task] = await db.$queryRaw<{ at: string }[]>`SELECT ${ACTIVE_AT} AS at FROM "Task" WHERE id = ${taskId}`;
  return !task || idleAtOf(task.at) <= Date.now();
}
