import type { Need, PolicyRule } from "@/lib/identity/projects/policy";
import { mayReview, type Person } from "@/lib/identity/projects/roles";
import { countsFor, type Requirement } from "./requirement";
import { currentVersion, type Decision, type ReviewInfo, type VersionInfo } from "./review";

type Standing = Pick<VersionInfo, "authorIds" | "votes">;

/** The policy's own need, then one for each stricter rule. One approval counts towards every need that it fits. */
export const needsOf = (requirement: Requirement): (Need | PolicyRule)[] => [requirement, ...requirement.rules];

export function missingFor(need: Need, { authorIds, votes }: Standing): number {
  const given = votes.filter(({ userId, decision }) => decision === "approved" && countsFor(need, userId, authorIds));
  return Math.max(0, need.approvals - given.length);
}

export const unmetNeeds = (version: VersionInfo) =>
  needsOf(version.requirement).filter((need) => missingFor(need, version) > 0);

/** What was decided on a version, whatever came after it. */
export function decisionOn(version: VersionInfo): Decision | null {
  const last = version.votes.at(-1)?.decision;
  return !last || (last === "approved" && unmetNeeds(version).length > 0) ? null : last;
}

/** Whether the approvals that the first need still lacks will meet the second as well. */
function settles(first: Need, second: Need, version: VersionInfo) {
  const [ids, wider] = [first.approverIds, second.approverIds];
  const isAmong = wider.length === 0 || (ids.length > 0 && ids.every((id) => wider.includes(id)));
  return isAmong && missingFor(first, version) >= missingFor(second, version);
}

/** An author's approval can count, and still spare nobody theirs. */
function isAuthorNeeded(version: VersionInfo, authorId: string) {
  const needs = unmetNeeds(version);
  const own = needs.filter((need) => countsFor(need, authorId, version.authorIds));
  const others = needs.filter((need) => !own.includes(need));
  return own.some((need) => !others.some((other) => settles(other, need, version)));
}

/** Whose approval is awaited: reviewers in `only` (any, if it is empty) who are not in `except`. */
export function audienceOf(review: ReviewInfo): { only: string[]; except: string[] } {
  const version = currentVersion(review);
  const { authorIds, votes } = version;
  const needs = unmetNeeds(version);
  const named = needs.map(({ approverIds }) => approverIds);
  const barred = authorIds.filter((id) => !isAuthorNeeded(version, id));
  return {
    only: named.some((ids) => ids.length === 0) ? [] : [...new Set(named.flat())],
    except: [...barred, ...votes.map(({ userId }) => userId)],
  };
}

export function waitsFor(review: ReviewInfo, person: Person): boolean {
  const { only, except } = audienceOf(review);
  const named = only.length === 0 || only.includes(person.id);
  return review.state === "pending" && mayReview(person.role) && named && !except.includes(person.id);
}

/** Whether this person's approval would count now, whether or not it is awaited. */
export function takesApprovalOf(review: ReviewInfo, { id, role }: Person): boolean {
  const version = currentVersion(review);
  const isOpen = review.state === "pending" && mayReview(role) && !version.votes.some(({ userId }) => userId === id);
  return isOpen && unmetNeeds(version).some((need) => countsFor(need, id, version.authorIds));
}

/** A lower bound: more are needed when the rules name different people. */
export function approvalsMissing(review: ReviewInfo): number {
  const version = currentVersion(review);
  return Math.max(...needsOf(version.requirement).map((need) => missingFor(need, version)));
}

/** Whether this person's approval is the last that is needed. */
export function completesApproval(review: ReviewInfo, userId: string): boolean {
  const version = currentVersion(review);
  return unmetNeeds(version).every(
    (need) => missingFor(need, version) === 1 && countsFor(need, userId, version.authorIds),
  );
}

/** Why this person cannot make this decision on a pending review, or null if they can. The page and the server both ask. */
export function obstacleTo(decision: Decision, review: ReviewInfo, person: Person): string | null {
  if (!mayReview(person.role)) return "Viewers can read, but not decide.";
  const { requirement, authorIds, votes, errors, erased } = currentVersion(review);
  if (decision === "approved" && erased) return "This version has been erased. Only a new one can be approved.";
  if (decision === "approved" && errors > 0) return "Validation found an error. Only a new version can be approved.";
  if (takesApprovalOf(review, person)) return null;
  const voted = votes.some(({ userId }) => userId === person.id);
  const isAuthor = authorIds.includes(person.id);
  const counts = needsOf(requirement).some((need) => countsFor(need, person.id, authorIds));
  // Stopping is always safe, so authors may stop their own work and approvers may change their mind.
  if (decision !== "approved" && (voted || isAuthor || counts)) return null;
  if (voted) return "You have approved this version.";
  if (isAuthor && unmetNeeds(currentVersion(review)).every(({ authorMayApprove }) => !authorMayApprove))
    return "You are an author of this version, so somebody else must approve it.";
  return counts
    ? "The approval that is still missing must come from somebody whom a rule names."
    : "Only the people named for this review can decide it.";
}
