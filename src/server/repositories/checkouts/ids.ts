import type { Attachment } from "@/lib/repositories/checkout";
import type { AgentActor } from "@/server/platform/actor";
import { idFrom } from "@/server/platform/ids";

/** Known before the checkout has shown itself. It covers the member, so that nobody's agent can pose as a teammate's. */
export const checkoutIdOf = ({ projectId, userId }: AgentActor, { machine, path }: Attachment) =>
  idFrom(projectId, userId, machine, path);

export const worktreeIdIn = (checkoutId: string, path: string) => idFrom(checkoutId, path);
