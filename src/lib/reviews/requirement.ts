import { isEqual, uniqWith } from "es-toolkit";
import type { z } from "zod";
import type { Need, Policy, PolicyRule } from "@/lib/identity/projects/policy";
import { type KindName, policyKindOf } from "./kinds/traits";
import type { requirementSchema } from "./schemas";

/** The part of the policy that one version must meet, fixed when the version is made. */
export type Requirement = z.infer<typeof requirementSchema>;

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

/** The requirement with the other's stricter rules as well. */
export const withRulesOf = (requirement: Requirement, other: Requirement): Requirement => ({
  ...requirement,
  rules: uniqWith([...requirement.rules, ...other.rules], isEqual),
  terminalMayAnswer: requirement.terminalMayAnswer && other.terminalMayAnswer,
});

export const countsFor = (need: Need, userId: string, authorIds: string[]) =>
  (need.approverIds.length === 0 || need.approverIds.includes(userId)) &&
  (need.authorMayApprove || !authorIds.includes(userId));

/** For what only concerns the agent's owner, outside the project's policy. */
export const ownerRequirement = (ownerId: string): Requirement => ({
  approvals: 1,
  authorMayApprove: true,
  approverIds: [ownerId],
  rules: [],
  terminalMayAnswer: true,
});
