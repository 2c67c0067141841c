import type { Policy, PolicyRule } from "@/lib/identity/projects/policy";
import { type Reach, rulesFor } from "@/lib/identity/projects/stricter-rules";
import type { Target } from "@/lib/repositories/target";
import { assess, type Report } from "@/lib/reviews/assess";
import type { Assessment } from "@/lib/reviews/decide";
import { KIND_TRAITS, type KindName } from "@/lib/reviews/kinds/traits";
import { ownerRequirement, policyRequirement, type Requirement } from "@/lib/reviews/requirement";
import { readProject } from "@/server/identity/projects/present";
import type { Transaction } from "@/server/platform/events/transaction";
import { saltFor } from "./salt";

interface NewVersion {
  kind: KindName;
  content: unknown;
  target?: Target | null;
  taskId: string | null;
  /** The member whose agent proposes it. */
  ownerId: string;
}

/** Another kind of review must not be a way around the approvers of change sets. */
function harnessRule({ approvals, authorMayApprove, approvers }: Policy, paths: string[]): PolicyRule[] {
  const approverIds = approvers.change_set ?? [];
  // The log keeps a requirement for good, so it names no file.
  const when = { paths: ["files that steer agents"] };
  return paths.length > 0 && approverIds.length > 0 ? [{ when, approvals, authorMayApprove, approverIds }] : [];
}

function requirementFor(
  policy: Policy,
  { kind, ownerId }: NewVersion,
  reach: Reach,
  harnessPaths: string[] = [],
): Requirement {
  switch (KIND_TRAITS[kind].decidedBy) {
    case "owner":
      return ownerRequirement(ownerId);
    case "reviewer":
      return { ...policyRequirement(policy, kind, ownerId), approvals: 1, authorMayApprove: true };
    case "policy":
      return policyRequirement(policy, kind, ownerId, [
        ...rulesFor(policy.rules, reach),
        ...harnessRule(policy, harnessPaths),
      ]);
  }
}

/** Validates a version that is made now, and says what it must meet. */
export async function assessVersion(transaction: Transaction, version: NewVersion): Promise<Assessment> {
  const { kind, content, target, taskId } = version;
  const { kinds, taskHooks } = transaction.registry;
  const { policy } = await readProject(transaction.db, transaction.projectId);
  const isPolicyKind = KIND_TRAITS[kind].decidedBy === "policy";
  const task = isPolicyKind && taskId ? await taskHooks.find(transaction, taskId) : null;
  const circumstances = { policy, worktree: target?.worktree, taskRisk: task?.risk ?? "low" };
  const { findings, omitted, paths, acceptance, risk, approvalRequiredBy } = assess(
    kinds[kind],
    content,
    circumstances,
  );
  return {
    requirement: requirementFor(policy, version, { risk, paths }, kinds[kind].harnessPaths?.(content)),
    risk,
    minutes: kinds[kind].minutes?.(content),
    errors: findings.filter(({ severity }) => severity === "error").length,
    reportRef: transaction.put({ findings, omitted, paths, acceptance } satisfies Report, saltFor(transaction, kind)),
    // Questions and permission prompts can always be answered in the terminal, whatever their risk.
    gatedBy: isPolicyKind ? approvalRequiredBy : [],
  };
}
