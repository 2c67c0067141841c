import { RELEASE } from "@/lib/platform/release";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { presentUser } from "../accounts/account";
import { authorize } from "../auth/permissions";
import { presentProject } from "../projects/present";

export async function whoami({ app: { db }, actor, origin }: Context<AgentActor>) {
  const role = await authorize(db, actor, "read", actor.projectId);
  const { id, name, policy } = await presentProject(db, actor.projectId);
  return {
    url: origin,
    project: { id, name, policy },
    user: await presentUser(db, actor.userId),
    role,
    version: RELEASE,
  };
}
