import { z } from "zod";
import { standingAfter } from "@/lib/agents/sessions/hand-offs";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { idField, isBlank, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { isClosed } from "@/lib/tasks/task";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContents } from "@/server/platform/events/contents";
import { loadOwnTask, readTask } from "@/server/tasks/find";
import { handOffs } from "./areas";

const roleField = z.string().min(1).max(64);

export const handOffInput = z.object({
  taskId: idField,
  from: roleField.optional(),
  to: roleField,
  note: textField("The note", LIMITS.label).optional(),
});

export const recordHandOff = (context: Context<AgentActor>, { taskId, note, ...roles }: z.infer<typeof handOffInput>) =>
  write(context, "work", context.actor.projectId, async (transaction) => {
    const task = await loadOwnTask(context, transaction, taskId);
    if (isClosed(task)) throw new Refusal("conflict", "This task is closed, and takes no further hand-off.");
    const noteRef = note && !isBlank(note) ? transaction.put(removeCredentials(note)) : null;
    const { steps } = await transaction.execute(handOffs, taskId, { ...roles, noteRef });
    return { taskId, ...standingAfter(steps) };
  });

export async function listHandOffs(context: Context, { taskId }: { taskId: string }) {
  const { db } = context.app;
  const { projectId } = await readTask(context, taskId);
  const row = await db.handOffs.findUnique({ where: { id: taskId }, select: ROW_FIELDS });
  const steps = row ? typedRow(handOffs, row).snapshot.steps : [];
  const refs = steps.map(({ noteRef }) => noteRef);
  const read = await loadContents(db, projectId, refs);
  return { ...standingAfter(steps), steps: steps.map(({ noteRef, ...step }) => ({ ...step, note: read(noteRef) })) };
}
