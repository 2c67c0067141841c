import type { z } from "zod";
import { fenced } from "@/lib/platform/markdown/fenced";
import { andList } from "@/lib/platform/text/english";
import { describeFinding } from "@/lib/platform/validation/finding";
import { type GivenAnswers, joinAnswers } from "@/lib/reviews/answers";
import type { CommentView } from "@/lib/reviews/comments/comment";
import { feedbackOf } from "@/lib/reviews/feedback";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Decision, type Review, submittedVersion, WITHDRAWALS } from "@/lib/reviews/review";
import type { outcomeSchema } from "@/lib/reviews/schemas";
import { decisionOn } from "@/lib/reviews/standing";
import { approvalModeOf } from "@/server/identity/accounts/account";
import { namesIn } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import { loadContent } from "@/server/platform/events/contents";
import type { Store } from "@/server/platform/events/registry";
import { placeComments } from "./comments/places";
import { commentsOn } from "./comments/present";
import type { ReviewRow } from "./find";
import { describeLackingEdits } from "./lacking-edits";
import { reviewUrl } from "./propose";
import { openVersion, readReport } from "./versions";

export type Outcome = z.infer<typeof outcomeSchema>;

export function isSuperseded(review: Review, digest?: string): boolean {
  if (!digest) return false;
  return (review.versions.find((version) => version.digest === digest)?.number ?? 0) < submittedVersion(review).number;
}

type StoredReview = Pick<ReviewRow, "id" | "projectId" | "snapshot">;

type Filter = (comment: CommentView) => boolean;

export async function readFeedback(store: Store, row: StoredReview, includes: Filter = () => true) {
  const { db } = store;
  const { projectId, snapshot: review } = row;
  const nameOf = await namesIn(db, projectId);
  const { markdown } = await openVersion(store, row, currentVersion(review).number);
  const all = await commentsOn(db, row);
  const answered = new Set(all.filter(includes).map(({ replyTo }) => replyTo));
  // A first comment that is left out still holds its replies together.
  const comments = all.flatMap((each) =>
    includes(each) ? each : answered.has(each.id) ? { ...each, body: "", suggestion: null, anchor: null } : [],
  );
  const places = await placeComments(store, row, comments);
  return { ...feedbackOf({ review, comments, nameOf, markdown, places }), nameOf, markdown };
}

export async function describeDecision(store: Store, row: StoredReview, decision: Decision, includes?: Filter) {
  const { db, registry } = store;
  const { projectId, snapshot: review } = row;
  const { votes, editorId, errors, forSession } = currentVersion(review);
  const { feedback, commentIds, nameOf, markdown } = await readFeedback(store, row, includes);
  const { answersRef } = review;
  const answers = answersRef ? joinAnswers(await loadContent<GivenAnswers>(db, projectId, answersRef)) : undefined;
  const who = andList.format(votes.filter((vote) => vote.decision === decision).map(({ userId }) => nameOf(userId)));

  const paragraphs = [
    registry.kinds[review.kind].instruction(decision, who),
    ...Object.entries(answers ?? {}).map((pair) => pair.join("\n")),
  ];
  const editor = KIND_TRAITS[review.kind].editable ? editorId : null;
  if (editor && decision === "approved")
    paragraphs.push(`${nameOf(editor)} edited it first. Follow the approved text, not your own.`);
  const lacking = decision !== "rejected" && (await describeLackingEdits(db, projectId, review));
  if (lacking) paragraphs.push(lacking);
  if (feedback) paragraphs.push(feedback);
  if (decision === "change_requested" && errors > 0) {
    const { findings } = await readReport(db, projectId, currentVersion(review));
    const blocking = findings.filter(({ severity }) => severity === "error").map(describeFinding);
    paragraphs.push(`It cannot be approved until these are fixed:\n${blocking.join("\n")}`);
  }
  if (editor && decision === "change_requested")
    paragraphs.push(`${nameOf(editor)} edited it. Revise this text, not your own:`, fenced(markdown));
  const { afterApproval } = registry.kinds[review.kind];
  if (afterApproval && decision === "approved") paragraphs.push(afterApproval);
  const told = { message: paragraphs.join("\n\n"), feedback, commentIds, answers };
  if (decision !== "approved") return told;
  const mode = await approvalModeOf(db, review.ownerId);
  return { ...told, approved: { content: markdown, edited: editor !== null, mode, forSession } };
}

export async function outcomeOf({ app, origin }: Context, row: ReviewRow, superseded = false): Promise<Outcome> {
  const { id, taskId, state } = row.snapshot;
  const { digest, number: version } = currentVersion(row.snapshot);
  const url = reviewUrl(origin, id);
  const outcome = { id, taskId, url, state, digest, version };
  if (superseded)
    return {
      ...outcome,
      state: "superseded",
      message: `A later submission replaced this text, which is not approved. See ${url}`,
    };
  const withdrawal =
    row.snapshot.withdrawal?.reason ?? (await app.registry.taskHooks.lapseSinceDelivery(app.db, row.snapshot));
  if (withdrawal) {
    const what =
      decisionOn(currentVersion(row.snapshot)) === "approved"
        ? "The approval no longer stands, so do not go on with this work."
        : "The review was withdrawn without a decision.";
    return {
      ...outcome,
      state: "withdrawn",
      withdrawal,
      message: `${what} ${WITHDRAWALS[withdrawal]}`,
    };
  }
  if (state === "pending" || state === "withdrawn")
    return { ...outcome, message: `Nobody has decided yet, so it is not approved. See ${url}` };
  return { ...outcome, ...(await describeDecision(app, row, state)) };
}
