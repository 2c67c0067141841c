import type { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { type WorkbenchView, workbenchSchema } from "@/lib/state-files/workbench/view";
import { authorize, requireOwnCheckout } from "@/server/identity/auth/permissions";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { announceStale } from "@/server/platform/realtime/io";
import { findCheckout, findWorktree } from "@/server/repositories/checkouts/find";

export const workbenchInput = workbenchSchema.extend({ worktreeId: idField });

function withLastValid<File extends WorkbenchView[keyof WorkbenchView]>(file: File, earlier?: File): File {
  return file.faults.length > 0 ? { ...file, shown: earlier?.shown ?? null } : file;
}

export async function reportWorkbench(
  context: Context<AgentActor>,
  { worktreeId, ...files }: z.infer<typeof workbenchInput>,
) {
  const { db, io } = context.app;
  const { projectId, checkoutId } = await findWorktree(context, "scan", worktreeId);
  requireOwnCheckout(context.actor, await findCheckout(context, "scan", checkoutId));
  const where = { worktreeId };
  const stored = await db.workbench.findUnique({ where });
  const earlier: Partial<WorkbenchView> = JSON.parse(stored?.view ?? "{}");
  const view = JSON.stringify({
    task_board: withLastValid(files.task_board, earlier.task_board),
    agent_state: withLastValid(files.agent_state, earlier.agent_state),
  });
  const exists = Object.values(files).some(({ shown, faults }) => shown || faults.length > 0);
  if (exists ? view === stored?.view : !stored) return;
  const update = { view, changedAt: new Date() };
  if (exists) await db.workbench.upsert({ where, update, create: { worktreeId, projectId, ...update } });
  else await db.workbench.deleteMany({ where });
  announceStale(io, "workbench", { projectId });
}

/** The worktrees that have a workbench, and the files of one: that asked for, or else the last to change. */
export async function getWorkbench(
  { app: { db }, actor }: Context,
  { projectId, worktreeId }: { projectId: string; worktreeId?: string },
) {
  await authorize(db, actor, "read", projectId);
  const rows = await db.workbench.findMany({
    where: { projectId },
    omit: { view: true },
    orderBy: { changedAt: "desc" },
  });
  const worktreeIds = rows.map((row) => row.worktreeId);
  const chosenId = worktreeIds.find((id) => id === worktreeId) ?? worktreeIds[0];
  const chosen = chosenId ? await db.workbench.findUnique({ where: { worktreeId: chosenId } }) : null;
  return {
    worktreeIds,
    chosen: chosen && {
      worktreeId: chosen.worktreeId,
      changedAt: chosen.changedAt.toISOString(),
      ...(JSON.parse(chosen.view) as WorkbenchView),
    },
  };
}
