// What a person's edit would do to a pending review's approvals, if it leaves the risk and the named paths as they are.
import type { Policy } from "@/lib/identity/projects/policy";
import { mayReview, type Person } from "@/lib/identity/projects/roles";
import { isAtLeast } from "@/lib/platform/validation/risk";
import { countsFor, policyRequirement, type Requirement } from "../requirement";
import { currentVersion, type ReviewInfo } from "../review";
import { completesApproval, needsOf, takesApprovalOf } from "../standing";

/** A new version takes the policy as it is now, which may have changed. */
function nextRequirement(review: ReviewInfo, policy: Policy) {
  const { requirement, risk } = currentVersion(review);
  return policyRequirement(policy, review.kind, review.ownerId, [
    ...policy.rules.filter(({ when }) => "risk" in when && isAtLeast(risk, when.risk)),
    ...requirement.rules.filter(({ when }) => "paths" in when),
  ]);
}

export function costOfEdit(review: ReviewInfo, policy: Policy, editor: Person, members: Person[]) {
  const version = currentVersion(review);
  const { requirement, authorIds, votes } = version;
  const reviewers = members.filter(({ role }) => mayReview(role));
  const next = nextRequirement(review, policy);
  const isPossible = (required: Requirement, authors: string[]) =>
    needsOf(required).every(
      (need) => reviewers.filter(({ id }) => countsFor(need, id, authors)).length >= need.approvals,
    );
  const authorsAfter = [...authorIds, editor.id];
  const edited = { ...review, versions: [{ ...version, requirement: next, authorIds: authorsAfter, votes: [] }] };
  const losesSay = needsOf(next).some(
    (need) => countsFor(need, editor.id, authorIds) && !countsFor(need, editor.id, authorsAfter),
  );
  const mayApprove = takesApprovalOf(edited, editor);
  return {
    /** Whose approvals would no longer count. */
    droppedIds: votes.map(({ userId }) => userId),
    /** As an author, the editor would no longer count for something that they count for now. */
    losesSay,
    /** The editor's approval of the new version would count, and whether it would be the only one needed. */
    mayApprove,
    approvesAlone: mayApprove && completesApproval(edited, editor.id),
    /** Too few people would be left to approve, where now there are enough. */
    strands: isPossible(requirement, authorIds) && !isPossible(next, authorsAfter),
    /** Who could make the same edit and cost nobody their say, being an author already. */
    cheaperIds: losesSay ? reviewers.filter(({ id }) => authorIds.includes(id)).map(({ id }) => id) : [],
  };
}

export type EditCost = ReturnType<typeof costOfEdit>;
