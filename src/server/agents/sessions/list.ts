import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { readableProjectId } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS } from "@/server/platform/events/area";
import { presentSessions } from "./present";

const MAX_LISTED = 200;

export const sessionsInput = z.object({ projectId: idField.optional(), taskId: idField.optional() });

/** All of a task's sessions, or else the project's that have not completed. The latest change comes first. */
export async function listSessions(context: Context, { taskId, ...input }: z.infer<typeof sessionsInput>) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, input);
  const rows = await db.agentSession.findMany({
    where: { projectId, ...(taskId ? { taskIds: { has: taskId } } : { completed: false }) },
    orderBy: { position: "desc" },
    take: MAX_LISTED,
    select: ROW_FIELDS,
  });
  return presentSessions(db, projectId, rows);
}
