import { RELEASE } from "@/lib/release";
import { presentUser } from "../account/account";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { authorize } from "../auth/permissions";
import { presentProject } from "../project/present";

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
