// What a person's edit would do to a pending review's approvals, by the rules of its current version.
import { mayReview, type Person } from "@/lib/identity/projects/roles";
import { countsFor } from "../requirement";
import { currentVersion, type ReviewInfo } from "../review";
import { completesApproval, waitsFor } from "../standing";

export function costOfEdit(review: ReviewInfo, editor: Person, members: Person[]) {
  const version = currentVersion(review);
  const { requirement, authorIds, votes } = version;
  const reviewers = members.filter(({ role }) => mayReview(role));
  const needs = [requirement, ...requirement.rules];
  const isPossible = (authors: string[]) =>
    needs.every((need) => reviewers.filter(({ id }) => countsFor(need, id, authors)).length >= need.approvals);
  const authorsAfter = [...authorIds, editor.id];
  const edited = { ...review, versions: [{ ...version, authorIds: authorsAfter, votes: [] }] };
  const losesSay = needs.some(
    (need) => countsFor(need, editor.id, authorIds) && !countsFor(need, editor.id, authorsAfter),
  );
  const mayApprove = waitsFor(edited, editor);
  return {
    /** Whose approvals would no longer count. */
    droppedIds: votes.map(({ userId }) => userId),
    /** As an author, the editor would no longer count for something that they count for now. */
    losesSay,
    /** The editor's approval of the new version would count, and whether it would be the only one needed. */
    mayApprove,
    approvesAlone: mayApprove && completesApproval(edited, editor.id),
    /** Too few people would be left to approve, where now there are enough. */
    strands: isPossible(authorIds) && !isPossible(authorsAfter),
    /** Who could make the same edit and cost nobody their say, being an author already. */
    cheaperIds: losesSay ? reviewers.filter(({ id }) => authorIds.includes(id)).map(({ id }) => id) : [],
  };
}

export type EditCost = ReturnType<typeof costOfEdit>;
