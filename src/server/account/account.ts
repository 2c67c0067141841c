import { z } from "zod";
import { nameField } from "@/lib/fields";
import { APPROVAL_MODES, type ApprovalMode } from "@/lib/project/roles";
import type { Context } from "../app";
import type { MemberActor } from "../auth/actor";
import { membershipsOf } from "../auth/permissions";
import type { Db } from "../db/client";
import { presentProject } from "../project/present";
import { rooms } from "../realtime/io";

export async function presentUser(db: Db, id: string) {
  const { name, email, approvalMode } = await db.user.findUniqueOrThrow({ where: { id } });
  return { id, name, email, approvalMode: approvalMode as ApprovalMode | null };
}

export async function readMe({ app: { db, settings }, actor }: Context<MemberActor>) {
  const projects = [];
  for (const { projectId, role } of await membershipsOf(db, actor)) {
    // The position is read first: whatever is read later is at least as new, so catching up from it misses nothing.
    const { position } = await db.logHead.findUniqueOrThrow({ where: { projectId } });
    projects.push({ ...(await presentProject(db, projectId)), role, position });
  }
  projects.sort((a, b) => a.name.localeCompare(b.name));
  return { user: await presentUser(db, actor.userId), publicUrl: settings.publicUrl ?? null, projects };
}

export const accountInput = z.object({
  name: nameField.optional(),
  approvalMode: z.enum(APPROVAL_MODES).nullable().optional(),
});

export async function updateAccount(
  { app: { db, io }, actor }: Context<MemberActor>,
  data: z.infer<typeof accountInput>,
) {
  await db.user.update({ where: { id: actor.userId }, data });
  const teams = data.name ? await membershipsOf(db, actor) : [];
  io.to([rooms.user(actor.userId), ...teams.map(({ projectId }) => rooms.project(projectId))]).emit("account");
  return presentUser(db, actor.userId);
}
