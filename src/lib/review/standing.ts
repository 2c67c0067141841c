import { type Person, reviews } from "../project/roles";
import { currentVersion, type Decision, type ReviewInfo } from "./review";

/** Whose approval would count now: reviewers in `only` (any, if it is empty) who are not in `except`. */
export function audienceOf(review: ReviewInfo): { only: string[]; except: string[] } {
  const { requirement, authorIds, votes } = currentVersion(review);
  const barred = requirement.authorMayApprove ? [] : authorIds;
  return { only: requirement.approverIds, except: [...barred, ...votes.map(({ userId }) => userId)] };
}

export function waitsFor(review: ReviewInfo, person: Person): boolean {
  const { only, except } = audienceOf(review);
  const named = only.length === 0 || only.includes(person.id);
  return review.state === "pending" && reviews(person.role) && named && !except.includes(person.id);
}

export function approvalsMissing(review: ReviewInfo): number {
  const { requirement, votes } = currentVersion(review);
  return Math.max(0, requirement.approvals - votes.filter(({ decision }) => decision === "approved").length);
}

/** Why this person cannot make this decision on a pending review, or null if they can. The page and the server both ask. */
export function obstacleTo(decision: Decision, review: ReviewInfo, person: Person): string | null {
  if (waitsFor(review, person)) return null;
  if (!reviews(person.role)) return "Viewers can read, but not decide.";
  const { requirement, authorIds, votes } = currentVersion(review);
  const voted = votes.some(({ userId }) => userId === person.id);
  const isAuthor = authorIds.includes(person.id);
  // Stopping is always safe, so authors may stop their own work and approvers may change their mind.
  if (decision !== "approved" && (voted || isAuthor)) return null;
  if (voted) return "You have approved this version.";
  if (isAuthor && !requirement.authorMayApprove)
    return "You are an author of this version, so somebody else must approve it.";
  return "Only the people named for this review can decide it.";
}
