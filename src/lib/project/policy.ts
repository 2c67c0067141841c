import type { KindName } from "../review/kinds/labels";

export interface Policy {
  approvals: number;
  authorMayApprove: boolean;
  /** Agents may not write before a plan is approved. */
  requirePlan: boolean;
  /** Tool permission prompts are sent to the agent's owner. */
  permissionPrompts: boolean;
  /** Whose decisions count, for each kind. With nobody named, any reviewer's do. */
  approvers: Partial<Record<KindName, string[]>>;
}

export const MOST_APPROVALS = 20;

export const DEFAULT_POLICY: Policy = {
  approvals: 1,
  authorMayApprove: true,
  requirePlan: false,
  permissionPrompts: false,
  approvers: {},
};

/** The part of the policy that one version must meet, fixed when the version is made. */
export interface Requirement {
  approvals: number;
  authorMayApprove: boolean;
  /** Empty means any reviewer. */
  approverIds: string[];
  /** Whether the agent's owner may answer at their own terminal instead. */
  terminalMayAnswer: boolean;
}

export function policyRequirement(policy: Policy, kind: KindName, ownerId: string): Requirement {
  const { approvals, authorMayApprove } = policy;
  const approverIds = policy.approvers[kind] ?? [];
  const ownerSuffices =
    approvals === 1 && authorMayApprove && (approverIds.length === 0 || approverIds.includes(ownerId));
  return { approvals, authorMayApprove, approverIds, terminalMayAnswer: ownerSuffices && !policy.requirePlan };
}

/** For what only concerns the agent's owner, outside the project's policy. */
export const ownerRequirement = (ownerId: string): Requirement => ({
  approvals: 1,
  authorMayApprove: true,
  approverIds: [ownerId],
  terminalMayAnswer: true,
});
