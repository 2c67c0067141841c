import type { Person } from "@/lib/identity/projects/roles";
import { mayRead } from "@/lib/reviews/readers";
import { awaitsApplying, currentVersion, type ReviewInfo } from "@/lib/reviews/review";
import { waitsFor } from "@/lib/reviews/standing";
import type { Occasion } from "./occasion";
import { OVERDUE_MINUTES } from "./reminders";

/** Whether a later version has taken the place of the one that the occasion is about. */
export const isOutdated = (occasion: Occasion, review: ReviewInfo) =>
  "digest" in occasion && occasion.digest !== currentVersion(review).digest;

function concerned(occasion: Occasion, review: ReviewInfo, members: Person[]): Person[] {
  const canDecide = members.filter((member) => waitsFor(review, member));
  const assignee = canDecide.filter(({ id }) => id === review.assigneeId);
  const firstInLine = assignee.length > 0 ? assignee : canDecide;
  switch (occasion.topic) {
    case "waiting":
      return firstInLine;
    case "reminder":
      return occasion.minutes < OVERDUE_MINUTES ? firstInLine : canDecide;
    case "assigned":
      return occasion.assigneeId === review.assigneeId ? firstInLine : [];
    case "voted":
      // The assignee has done their part, so it is the others' turn.
      return occasion.byId === review.assigneeId ? canDecide : [];
    case "mention":
      return members.filter(
        ({ id }) => occasion.userIds.includes(id) || (occasion.about === "question" && id === review.ownerId),
      );
    case "decided":
      return members.filter(({ id }) => id === review.ownerId && awaitsApplying(review));
    case "withdrawn":
      return [];
  }
}

/** Who is notified, by the review's current state. Nobody is notified of their own action. */
export const recipientsOf = (occasion: Occasion, review: ReviewInfo, members: Person[]): string[] =>
  isOutdated(occasion, review)
    ? []
    : concerned(occasion, review, members)
        .map(({ id }) => id)
        .filter((id) => id !== occasion.byId && mayRead(review, { kind: "member", userId: id }));
