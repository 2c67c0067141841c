import { Refusal } from "@/lib/platform/refusal";
import type { Context } from "@/server/platform/context";
import { authorize } from "../auth/permissions";

/** An agent's token says which project it means. */
export function projectIdOf({ actor }: Context, { projectId }: { projectId?: string }): string {
  const id = projectId ?? (actor.kind === "agent" ? actor.projectId : undefined);
  if (!id) throw new Refusal("invalid", "Name the project with projectId.");
  return id;
}

export async function readableProjectId(context: Context, input: { projectId?: string }) {
  const projectId = projectIdOf(context, input);
  await authorize(context.app.db, context.actor, "read", projectId);
  return projectId;
}
