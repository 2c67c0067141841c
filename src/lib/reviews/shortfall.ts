import type { Need, Policy } from "@/lib/identity/projects/policy";
import { mayReview, type Person } from "@/lib/identity/projects/roles";
import type { KindName } from "./kinds/traits";

interface Shortfall<Member> {
  /** The members whose approval counts. */
  approvers: Member[];
  /** The members whose agents' work can never collect enough approvals. */
  blocked: Member[];
  /** Whether that is everybody who can propose. */
  total: boolean;
}

/** Why the present members cannot always meet the policy for this kind, or null if they can. */
export const shortfallOf = <Member extends Person>(policy: Policy, kind: KindName, members: Member[]) =>
  shortfallFor({ ...policy, approverIds: policy.approvers[kind] ?? [] }, members);

export function shortfallFor<Member extends Person>(need: Need, members: Member[]): Shortfall<Member> | null {
  const named = need.approverIds;
  const proposers = members.filter(({ role }) => mayReview(role));
  const approvers = proposers.filter(({ id }) => named.length === 0 || named.includes(id));
  const spare = approvers.length - need.approvals;
  const blocked = spare < 0 ? proposers : spare === 0 && !need.authorMayApprove ? approvers : [];
  return blocked.length > 0 ? { approvers, blocked, total: blocked.length === proposers.length } : null;
}
