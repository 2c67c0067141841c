import { withArticle } from "@/lib/platform/text/english";
import { isolated } from "@/lib/platform/text/scripts";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Decision, type ReviewInfo, WITHDRAWALS } from "@/lib/reviews/review";
import { outcomeOf } from "../outcome";
import type { Occasion } from "./occasion";
import { describeWait } from "./reminders";

export interface Words {
  headline: string;
  detail: string;
}

/** A review, with the names that a notification needs. */
export interface Subject {
  review: ReviewInfo;
  project: string;
  /** Null unless it may be shown: see `mayShowTitle`. */
  title: string | null;
  /** Null if the review came from no checkout. */
  repository: string | null;
  branch: string | null;
  nameOf(userId: string): string;
}

export const mayShowTitle = ({ kind }: ReviewInfo, { showTitles }: { showTitles: boolean }) =>
  showTitles && !KIND_TRAITS[kind].privateUntilChecked;

/** The version that an occasion is about, which may have been replaced since. */
export const versionFor = <Version extends { digest: string }>(occasion: Occasion, review: { versions: Version[] }) =>
  review.versions.find(({ digest }) => "digest" in occasion && digest === occasion.digest) ?? currentVersion(review);

const kindOf = ({ review }: Subject) => KIND_TRAITS[review.kind].name;

/** The start of the review's id, as in its address. It tells two reviews of one branch apart without their titles. */
const shortIdOf = ({ id }: ReviewInfo) => `#${id.slice(0, 4)}`;

function wordsOf(subject: Subject, headline: string, remark?: string): Words {
  const { review, project, title, repository, branch, nameOf } = subject;
  const place = [repository, branch].flatMap((name) => (name ? isolated(name) : [])).join(" · ");
  const origin = `${isolated(project)} · ${isolated(nameOf(review.ownerId))}${review.byPerson ? "" : "'s agent"} · ${shortIdOf(review)}`;
  return { headline, detail: [title, place, origin, remark].filter(Boolean).join("\n") };
}

const VERBS = { approved: "approved", change_requested: "sent back", rejected: "rejected" };

function decidedBy(subject: Subject, decision: Decision, userId: string) {
  const verb = outcomeOf(subject.review.kind, decision) ?? VERBS[decision];
  return wordsOf(subject, `${kindOf(subject)} ${verb} by ${subject.nameOf(userId)}`);
}

export function wordsFor(occasion: Occasion, subject: Subject): Words {
  const { review, nameOf } = subject;
  const kind = kindOf(subject);
  const byId = occasion.byId ?? review.ownerId;
  switch (occasion.topic) {
    case "waiting": {
      const { number } = versionFor(occasion, review);
      return wordsOf(subject, `${kind} waiting${number > 1 ? ` (version ${number})` : ""}`);
    }
    case "reminder":
      return wordsOf(subject, `${kind} still waiting after ${describeWait(occasion.minutes)}`);
    case "voted":
      return wordsOf(subject, `${kind} needs another approval`);
    case "assigned":
      return wordsOf(subject, occasion.assigneeId ? `${kind} assigned to you by ${nameOf(byId)}` : `${kind} waiting`);
    case "mention": {
      const agent = `${nameOf(review.ownerId)}'s agent`;
      if (occasion.about === "question") return wordsOf(subject, `${nameOf(byId)} asked ${agent} a question`);
      if (occasion.about === "answer") return wordsOf(subject, `${agent} answered a question`);
      // A result has the title of its plan.
      const where = KIND_TRAITS[review.kind].approversOf ? ` on ${withArticle(kind.toLowerCase())}` : "";
      return wordsOf(subject, `${occasion.byId ? isolated(nameOf(byId)) : "An agent"} mentioned you${where}`);
    }
    case "decided":
      return decidedBy(subject, occasion.decision, byId);
    case "withdrawn":
      return wordsOf(subject, `${kind} withdrawn`, WITHDRAWALS[occasion.reason]);
  }
}

/** The text that replaces a notification once its review no longer waits for this person. */
export function wordsForSettled(subject: Subject): Words {
  const { state } = subject.review;
  if (state === "withdrawn") return wordsOf(subject, `${kindOf(subject)} withdrawn`);
  const vote = state === "pending" ? undefined : currentVersion(subject.review).votes.at(-1);
  return vote
    ? decidedBy(subject, vote.decision, vote.userId)
    : wordsOf(subject, `${kindOf(subject)} no longer waits for you`);
}
