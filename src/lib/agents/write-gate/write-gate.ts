import { branchKeyOf, type Rename, renamedTo } from "@/lib/repositories/renames";
import type { ReviewState } from "@/lib/reviews/review";
import type { Standing } from "@/lib/tasks/approval";

/** Where, and until when, an approval covers sessions that have no plan of their own. */
interface Cover {
  /** The branch that it was planned on, then any that its work moved to. Null is a detached HEAD. */
  branchKeys: (string | null)[];
  since: string;
  /** When the task will have been idle for a day, in milliseconds; 0 if it already has. */
  idleAt: number;
  /** Whether any changed file has been reported for it. */
  hasBegun: boolean;
}

export interface WriteGatePlan {
  id: string;
  state: ReviewState;
  /** Whether an approval in the terminal is not enough. */
  needsTeam: boolean;
  /** Its agent has left the wait to answer a reviewer, and does not have the decision. */
  isAnswering?: boolean;
  /** Only once it is approved. When the task is finished, the approval covers no other session. */
  task?: { id: string; isFinished: boolean; standing: Standing; cover: Cover };
  sessionKey: string | null;
  worktreeKey: string | null;
}

/** All that one member's machine needs to answer the write gate without the server. */
export interface WriteGateState {
  userId: string;
  /** Whether the policy, or an unapproved plan, needs more than an approval in the terminal. */
  gated: boolean;
  requirePlan: boolean;
  permissionPrompts: boolean;
  /** The one with the latest version comes first. */
  plans: WriteGatePlan[];
}

/** Who wants to write, where and when. */
export interface Writer {
  sessionKey?: string;
  /** One for each name that the machine has had. */
  worktreeKeys: string[];
  /** Set until the server has said which names those are. */
  mayHaveOtherNames?: boolean;
  branch: string | null;
  renames: Rename[];
  now: number;
}

/** Why writes are blocked. */
export interface Hold {
  reason: string;
  plan?: Pick<WriteGatePlan, "id" | "state">;
  isOtherBranch?: boolean;
  isAnswering?: boolean;
}

const UNAPPROVED: Record<ReviewState, string> = {
  pending: "is still waiting for review",
  change_requested: "was sent back for changes",
  rejected: "was rejected",
  withdrawn: "was withdrawn, so no team approval covers it",
  approved: "is no longer approved, as its task was sent back or given up",
};

export const isUnapproved = ({ state, task }: WriteGatePlan) => state !== "approved" || task?.standing === "revoked";

function isOnBranch({ task }: WriteGatePlan, { branch, renames }: Writer) {
  // A state that an earlier release stored has no cover.
  if (!task?.cover) return true;
  const { branchKeys, since } = task.cover;
  return branchKeys.some((key) => {
    if (key === null || branch === null) return key === branch;
    const name = renamedTo(renames, key, since);
    return name === null ? key === branchKeyOf(branch) : name === branch;
  });
}

/** The session's own plan decides. Without one, the worktree's latest does, which covers other roles and `/clear`. */
function decidingPlan({ plans }: WriteGateState, writer: Writer): { plan?: WriteGatePlan; isOwn?: true; lack?: Hold } {
  const own = plans.find(({ sessionKey }) => sessionKey === writer.sessionKey);
  if (own && own.task?.standing !== "ended") return { plan: own, isOwn: true };
  const here = plans.filter(({ worktreeKey }) => worktreeKey !== null && writer.worktreeKeys.includes(worktreeKey));
  const [latest] = here;
  if (!latest) return {};
  const plan =
    isUnapproved(latest) && !latest.task?.isFinished
      ? latest
      : here.find((each) => each.task && isOnBranch(each, writer));
  if (!plan) {
    return latest.task
      ? { lack: { reason: "This worktree's approved plan is for another branch.", isOtherBranch: true } }
      : { plan: latest };
  }
  if (plan.task?.isFinished) return {};
  const isIdle = !isUnapproved(plan) && plan.task?.cover && plan.task.cover.idleAt <= writer.now;
  return isIdle ? { lack: { reason: "The task of this worktree's approved plan has been idle for a day." } } : { plan };
}

export function holdOn(state: WriteGateState, writer: Writer): Hold | null {
  if (!state.gated) return null;
  const { plan, isOwn, lack } = decidingPlan(state, writer);
  if (!plan) {
    const mayBeHere = (each: WriteGatePlan) => each.worktreeKey !== null && each.needsTeam && isUnapproved(each);
    if (writer.mayHaveOtherNames && state.plans.some(mayBeHere))
      return { reason: "An unapproved plan may be this worktree's, and the server cannot be asked." };
    const reason = ["This project requires an approved plan before any write.", lack?.reason].join(" ").trim();
    return state.requirePlan ? { ...lack, reason } : null;
  }
  // A plan from a shell has no session, so its worktree is held.
  if (plan.isAnswering && (isOwn || (!plan.sessionKey && plan.state === "pending")))
    return {
      reason: "A reviewer asked about the plan, and its agent does not have the decision yet.",
      plan,
      isAnswering: true,
    };
  if (!isUnapproved(plan) || !plan.needsTeam) return null;
  return { reason: `This ${isOwn ? "session's" : "worktree's latest"} plan ${UNAPPROVED[plan.state]}.`, plan };
}

/**
 * Whether a branch that this session creates counts as its plan's. Once work has begun, another session's branch does
 * not.
 */
export function mayMovePlanToBranch(state: WriteGateState, writer: Writer): boolean {
  const { plan, isOwn } = decidingPlan(state, writer);
  const cover = plan && !isUnapproved(plan) && plan.task?.cover;
  return Boolean(cover && cover.branchKeys.length === 1 && (isOwn || !cover.hasBegun));
}
