import { z } from "zod";
import { CONTROLS } from "@/lib/harness/engineer/engineer";
import { ENGINEER_OPERATIONS } from "@/lib/harness/engineer/operations";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { authorize } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import { newId } from "@/server/platform/ids";
import { operateOn } from "@/server/repositories/checkouts/operate";
import { announceRefresh } from "../refresh/revision";
import { changeChat, clearChat } from "./chat";
import { findHost, hostAt, requestTo, requireEngineerWriter } from "./host";

export const controlInput = z.object({
  projectId: idField,
  control: z.enum(CONTROLS),
  /** For `start`: the worktree in whose checkout it is to run from now on. */
  worktreeId: idField.optional(),
});

export async function controlEngineer(context: Context, input: z.infer<typeof controlInput>) {
  const { app, actor } = context;
  const { projectId, control, worktreeId } = input;
  const role = await authorize(app.db, actor, "steer", projectId);
  const host =
    control === "start" && worktreeId
      ? await hostAt(context, projectId, worktreeId)
      : await findHost(app.db, projectId);
  if (!host) throw new Refusal("conflict", "The Harness Engineer has not been started. Start it in a checkout.");
  const isHalt = control === "stop" || control === "interrupt";
  if (!isHalt || role !== "owner") requireEngineerWriter(actor, host);
  const request = await requestTo(context, host, worktreeId ?? host.state.loaded?.worktreeId);
  const isRunning = await operateOn(app, host.checkoutId, ENGINEER_OPERATIONS["engineer.control"], {
    ...request,
    control,
  });
  if (control === "restart") await clearChat(app, projectId);
  if (isRunning || isHalt)
    await changeChat(app, projectId, [{ kind: "control", id: newId(), userId: actor.userId, control }]);
  announceRefresh(app, projectId);
}
