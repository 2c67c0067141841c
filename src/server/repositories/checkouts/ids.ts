import type { Attachment } from "@/lib/repositories/checkout";
import type { AgentActor } from "@/server/platform/actor";
import { idFrom } from "@/server/platform/ids";

/**
 * Derived, so it is known before the checkout first connects. It includes the member, so that no agent can pose as a
 * teammate's.
 */
export const checkoutIdOf = ({ projectId, userId }: AgentActor, { machine, path }: Attachment) =>
  idFrom(projectId, userId, machine, path);

export const worktreeIdIn = (checkoutId: string, path: string) => idFrom(checkoutId, path);
