import { Notice } from "@/components/ui/notice";
import type { ProjectView } from "@/lib/events/live";
import { shortfallOf } from "@/lib/project/shortfall";
import { KIND_LABELS, POLICY_KINDS } from "@/lib/review/kinds/labels";

const list = new Intl.ListFormat("en");

/** Says where the present members cannot meet the policy. */
export function PolicyWarnings({ policy, members }: Pick<ProjectView, "policy" | "members">) {
  return POLICY_KINDS.map((kind) => {
    const shortfall = shortfallOf(policy, kind, members);
    if (!shortfall) return null;
    const { approvers, blocked, total } = shortfall;
    const noun = KIND_LABELS[kind].name.toLowerCase();
    const available = Math.min(approvers.length, policy.approvals - 1);
    const title = total
      ? `No ${noun} can be approved`
      : `No ${noun} from ${list.format(blocked.map(({ name }) => name))} can be approved`;
    return (
      <Notice key={kind} tone="warning" title={title}>
        It needs {policy.approvals} {policy.approvals === 1 ? "approval" : "approvals"}, and{" "}
        {available === 0 ? "nobody" : `only ${available} ${available === 1 ? "person" : "people"}`}
        {available < approvers.length && " besides its author"} can give one.{" "}
        {policy.approvers[kind]?.length ? "Name more approvers" : "Invite more reviewers"}, or loosen the policy.
      </Notice>
    );
  });
}
