import { describeRule, type Policy, type PolicyRule } from "@/lib/identity/projects/policy";
import { type Reach, rulesFor } from "@/lib/identity/projects/stricter-rules";
import { matcherOf } from "@/lib/platform/paths/glob";
import { validate } from "@/lib/platform/validation/pipeline";
import { tightened } from "@/lib/reviews/requirement";
import type { VersionInfo } from "@/lib/reviews/review";
import { missingFor } from "@/lib/reviews/standing";
import { sensitivePathRule } from "@/lib/reviews/validation/rules/sensitive-paths";
import { compareWithPlan } from "./compare";
import type { ChangedFile } from "./footprint";

/** An approved version that is in force for the branch, and what its approvers were shown. */
export interface Approval extends Reach, Pick<VersionInfo, "authorIds" | "votes"> {
  kind: "plan" | "exemption";
}

interface BranchState {
  files: ChangedFile[];
  /** Whoever CI says is behind this run. */
  accounts: string[];
  approvals: Approval[];
}

type Basis = Approval["kind"] | "exempt_account" | "exempt_paths";

function basisOf({ exemptAccounts, exemptPaths }: Policy, { files, accounts, approvals }: BranchState): Basis | null {
  const approval = approvals.find(({ kind }) => kind === "plan") ?? approvals[0];
  if (approval) return approval.kind;
  const exempt = new Set(exemptAccounts.map((account) => account.toLowerCase().replace(/^@/, "")));
  if (accounts.length > 0 && accounts.every((account) => exempt.has(account.toLowerCase()))) return "exempt_account";
  const isExempt = matcherOf(exemptPaths);
  return files.length > 0 && files.every(({ path }) => isExempt(path)) ? "exempt_paths" : null;
}

/** An approval meets a rule only if the approved plan also mentioned what the rule covers. */
const meets = (rule: PolicyRule, approval: Approval) =>
  rulesFor([rule], approval).length > 0 && missingFor(rule, approval) === 0;

/** Splits a rule by glob, so that naming one does not cover the others. */
const perGlob = (rule: PolicyRule): PolicyRule[] =>
  "paths" in rule.when ? rule.when.paths.map((glob) => ({ ...rule, when: { paths: [glob] } })) : [rule];

/** Whether a branch may merge. The policy's rules are applied to what really changed, whatever a plan claimed. */
export function checkBranch(policy: Policy, branch: BranchState) {
  const paths = branch.files.map(({ path }) => path);
  const { risk } = validate({ paths: paths.map((path) => ({ path })) }, [sensitivePathRule]);
  const unmetRules = rulesFor(policy.rules, { risk, paths })
    .flatMap((rule) => perGlob(tightened(policy, rule)))
    .filter((rule) => !branch.approvals.some((approval) => meets(rule, approval)))
    .map((rule) => ({
      rule: describeRule(rule),
      approvals: rule.approvals,
      approverIds: rule.approverIds,
      files: "paths" in rule.when ? paths.filter(matcherOf(rule.when.paths)) : [],
    }));
  const basis = basisOf(policy, branch);
  const named = branch.approvals.flatMap((approval) => approval.paths);
  const { files } = compareWithPlan(named, branch.files);
  const unplanned = basis === "plan" ? files.filter(({ plannedAs }) => !plannedAs).map(({ path }) => path) : [];
  return { ok: basis !== null && unmetRules.length === 0, basis, unmetRules, unplanned };
}
