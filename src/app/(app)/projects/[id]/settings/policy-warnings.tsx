import { Notice } from "@/components/platform/ui/notice";
import type { ProjectView } from "@/lib/identity/live";
import { countOf } from "@/lib/platform/text/count";
import { orList } from "@/lib/platform/text/english";
import { KIND_TRAITS, type KindName, POLICY_KINDS } from "@/lib/reviews/kinds/traits";
import { shortfallOf } from "@/lib/reviews/shortfall";

type Team = Pick<ProjectView, "policy" | "members">;

function describeShortfall({ policy, members }: Team, kind: KindName) {
  const shortfall = shortfallOf(policy, kind, members);
  if (!shortfall) return null;
  const { approvers, blocked, total } = shortfall;
  const available = Math.min(approvers.length, policy.approvals - 1);
  const needed = countOf(policy.approvals, "approval");
  const who = available === 0 ? "nobody" : `only ${available} ${available === 1 ? "person" : "people"}`;
  const besides = available < approvers.length ? " besides its author" : "";
  const remedy = policy.approvers[kind]?.length ? "Name more approvers" : "Invite more reviewers";
  return {
    from: total ? "" : ` from ${orList.format(blocked.map(({ name }) => name))}`,
    reason: `It needs ${needed}, and ${who}${besides} can give one. ${remedy}, or loosen the policy.`,
  };
}

/** Warns when the current members cannot satisfy the policy. Kinds with the same problem share a notice. */
export function PolicyWarnings(team: Team) {
  const warnings = new Map<string, { from: string; reason: string; nouns: string[] }>();
  for (const kind of POLICY_KINDS) {
    const words = describeShortfall(team, kind);
    if (!words) continue;
    const key = words.from + words.reason;
    const nouns = [...(warnings.get(key)?.nouns ?? []), KIND_TRAITS[kind].name.toLowerCase()];
    warnings.set(key, { ...words, nouns });
  }
  return [...warnings].map(([key, { from, reason, nouns }]) => (
    <Notice key={key} tone="warning" title={`No ${orList.format(nouns)}${from} can be approved`}>
      {reason}
    </Notice>
  ));
}
