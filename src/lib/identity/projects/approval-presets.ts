// The usual answers to "Who approves a plan?", for the set-up interview, the policy page and the offer in the inbox.
import { Refusal } from "@/lib/platform/refusal";
import { identityOf, MAX_RULES, type Policy, type PolicyRule } from "./policy";
import { mayReview, type Person } from "./roles";

export type Approvals = Pick<Policy, "approvals" | "authorMayApprove" | "rules">;

const TEAMMATE_ABOVE_LOW_RISK: PolicyRule = {
  when: { risk: "medium" },
  approvals: 1,
  approverIds: [],
  authorMayApprove: false,
};

const PRESETS = {
  by_risk: { approvals: 1, authorMayApprove: true, rules: [TEAMMATE_ABOVE_LOW_RISK] },
  alone: { approvals: 1, authorMayApprove: true, rules: [] },
  teammate: { approvals: 1, authorMayApprove: false, rules: [] },
  two: { approvals: 2, authorMayApprove: false, rules: [] },
} satisfies Record<string, Approvals>;

export type Preset = keyof typeof PRESETS;
export const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

/** The rules that no preset adds or removes. */
export const otherRulesOf = ({ rules }: Approvals) =>
  rules.filter((rule) => identityOf(rule) !== identityOf(TEAMMATE_ABOVE_LOW_RISK));

/** The preset in force, or null if the policy is the project's own. */
export function presetOf(policy: Approvals): Preset | null {
  if (policy.authorMayApprove && policy.approvals === 1)
    return otherRulesOf(policy).length < policy.rules.length ? "by_risk" : "alone";
  const { approvals, authorMayApprove } = policy;
  return (
    PRESET_NAMES.find(
      (name) => PRESETS[name].approvals === approvals && PRESETS[name].authorMayApprove === authorMayApprove,
    ) ?? null
  );
}

export function withPreset<Current extends Approvals>(policy: Current, name: Preset): Current {
  if (presetOf(policy) === name) return policy;
  const rules = [...otherRulesOf(policy), ...PRESETS[name].rules];
  if (rules.length > MAX_RULES)
    throw new Refusal(
      "invalid",
      `This choice adds a rule, and the project already has ${MAX_RULES}. Remove one first.`,
    );
  return { ...policy, ...PRESETS[name], rules };
}

/** A viewer cannot approve, so it takes a second reviewer to make the choice matter. */
export const needsPolicyChoice = (isChosen: boolean | undefined, members: Person[]) =>
  !isChosen && members.filter(({ role }) => mayReview(role)).length > 1;
