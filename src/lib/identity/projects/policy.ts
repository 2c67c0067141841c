import { orList } from "@/lib/platform/text/english";
import type { Risk } from "@/lib/platform/validation/risk";
import { type KindName, policyKindOf } from "@/lib/reviews/kinds/traits";

/** So many approvals, from these people. */
export interface Need {
  approvals: number;
  authorMayApprove: boolean;
  /** Empty means any reviewer. */
  approverIds: string[];
}

/** A further need, for what is at least this risky or touches one of these paths. */
export interface PolicyRule extends Need {
  when: { risk: Risk } | { paths: string[] };
}

export interface Policy {
  approvals: number;
  authorMayApprove: boolean;
  /** Agents may not write before a plan is approved. */
  requirePlan: boolean;
  /** Tool permission prompts are sent to the agent's owner. */
  permissionPrompts: boolean;
  /** Whose decisions count, for each kind. With nobody named, any reviewer's do. */
  approvers: Partial<Record<KindName, string[]>>;
  rules: PolicyRule[];
  /** `check` asks for no plan from these CI accounts, nor for changes to these paths alone. */
  exemptAccounts: string[];
  exemptPaths: string[];
}

export const MAX_APPROVALS = 20;
export const MAX_RULES = 20;

export const DEFAULT_POLICY: Policy = {
  approvals: 1,
  authorMayApprove: true,
  requirePlan: false,
  permissionPrompts: false,
  approvers: {},
  rules: [],
  exemptAccounts: [],
  exemptPaths: [],
};

/** The part of the policy that one version must meet, fixed when the version is made. */
export interface Requirement extends Need {
  /** The stricter rules that apply, each to be met as well. */
  rules: PolicyRule[];
  /** Whether the agent's owner may answer at their own terminal instead. */
  terminalMayAnswer: boolean;
}

/** A rule can only tighten, so it cannot let authors approve where the policy does not. */
export const tightened = (policy: Policy, rule: PolicyRule): PolicyRule => ({
  ...rule,
  authorMayApprove: rule.authorMayApprove && policy.authorMayApprove,
});

export function policyRequirement(
  policy: Policy,
  kind: KindName,
  ownerId: string,
  applying: PolicyRule[] = [],
): Requirement {
  const { approvals, authorMayApprove } = policy;
  const own = { approvals, authorMayApprove, approverIds: policy.approvers[policyKindOf(kind)] ?? [] };
  const rules = applying.map((rule) => tightened(policy, rule));
  const ownerSuffices = [own, ...rules].every((need) => need.approvals === 1 && countsFor(need, ownerId, [ownerId]));
  return { ...own, rules, terminalMayAnswer: ownerSuffices && !policy.requirePlan };
}

export const withoutTerminalAnswer = (requirement: Requirement): Requirement => ({
  ...requirement,
  terminalMayAnswer: false,
});

export const countsFor = (need: Need, userId: string, authorIds: string[]) =>
  (need.approverIds.length === 0 || need.approverIds.includes(userId)) &&
  (need.authorMayApprove || !authorIds.includes(userId));

/** The same for two copies of a rule, whatever the order of their keys. */
export const identityOf = ({ when, approvals, approverIds, authorMayApprove }: PolicyRule) =>
  JSON.stringify([when, approvals, approverIds, authorMayApprove]);

/** Goes after "the rule for". */
export const describeRule = ({ when }: PolicyRule) =>
  "paths" in when
    ? orList.format(when.paths)
    : when.risk === "critical"
      ? "critical risk"
      : `${when.risk} risk and above`;

/** For what only concerns the agent's owner, outside the project's policy. */
export const ownerRequirement = (ownerId: string): Requirement => ({
  approvals: 1,
  authorMayApprove: true,
  approverIds: [ownerId],
  rules: [],
  terminalMayAnswer: true,
});
