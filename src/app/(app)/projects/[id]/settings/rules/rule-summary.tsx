import { useCurrentProject } from "@/components/identity/project/current-project";
import { describeRule, type PolicyRule } from "@/lib/identity/projects/policy";
import { countOf } from "@/lib/platform/text/count";
import { andList, orList } from "@/lib/platform/text/english";
import { tightened } from "@/lib/reviews/requirement";
import { shortfallFor } from "@/lib/reviews/shortfall";

export function RuleTitle({ rule }: { rule: PolicyRule }) {
  if ("risk" in rule.when) return <span className="block first-letter:uppercase">{describeRule(rule)}</span>;
  return (
    <span className="mb-1 flex flex-wrap gap-1">
      {rule.when.paths.map((glob) => (
        <code key={glob} className="min-w-0 rounded bg-hover px-1.5 font-mono text-sm">
          {glob}
        </code>
      ))}
    </span>
  );
}

/** Describes the rule, and warns if the current members cannot satisfy it. */
export function RuleSummary({ rule }: { rule: PolicyRule }) {
  const { policy, members, formerMembers } = useCurrentProject();
  const need = tightened(policy, rule);
  const { approvals, approverIds, authorMayApprove } = need;
  const names = [...members, ...formerMembers].filter(({ id }) => approverIds.includes(id)).map(({ name }) => name);
  const shortfall = shortfallFor(need, members);
  const blocked = shortfall?.blocked.map(({ name }) => name) ?? [];
  return (
    <>
      {countOf(approvals, "approval")} from{" "}
      {(names.length <= approvals ? andList : orList).format(names) || "any reviewer"}
      {authorMayApprove ? "." : ", not counting authors."}
      {shortfall && (
        <span className="block text-warning">
          Too few people can approve {shortfall.total ? "under this rule" : `what comes from ${orList.format(blocked)}`}
          .
        </span>
      )}
    </>
  );
}
