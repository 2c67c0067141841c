import type { ReviewState } from "../review/review";

export interface GatePlan {
  id: string;
  state: ReviewState;
  /** Whether it needs more than the terminal can give. */
  needsTeam: boolean;
  /** Only once it is approved. When the task is finished, the approval covers no other session. */
  task?: { id: string; isFinished: boolean };
  sessionKey: string | null;
  worktreeKey: string | null;
}

/** All that one member's machine needs to answer the write gate without the server. */
export interface GateState {
  userId: string;
  /** The policy, or some unapproved plan, asks for more than the terminal can give. */
  gated: boolean;
  requirePlan: boolean;
  permissionPrompts: boolean;
  /** The one with the latest version comes first. */
  plans: GatePlan[];
}

/** Why writes are held. */
export interface Hold {
  reason: string;
  plan?: Pick<GatePlan, "id" | "state">;
}

const UNAPPROVED: Record<Exclude<ReviewState, "approved">, string> = {
  pending: "is still waiting for review",
  change_requested: "was sent back for changes",
  rejected: "was rejected",
  withdrawn: "was withdrawn without a team approval",
};

/** The session's own plan decides. Without one, the worktree's latest does, which covers other roles and `/clear`. */
export function holdOn(state: GateState, keys: { sessionKey?: string; worktreeKey: string }): Hold | null {
  if (!state.gated) return null;
  const own = state.plans.find(({ sessionKey }) => sessionKey === keys.sessionKey);
  const plan = own ?? state.plans.find(({ worktreeKey }) => worktreeKey === keys.worktreeKey);
  if (!plan || (!own && plan.task?.isFinished))
    return state.requirePlan ? { reason: "This project requires an approved plan before any write." } : null;
  if (plan.state === "approved" || !plan.needsTeam) return null;
  return { reason: `This ${own ? "session's" : "worktree's latest"} plan ${UNAPPROVED[plan.state]}.`, plan };
}
