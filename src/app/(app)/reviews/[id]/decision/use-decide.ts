import { useMutation } from "@tanstack/react-query";
import { usePeople } from "@/components/identity/project/people";
import { api, type Inputs } from "@/components/platform/data/trpc";
import { useDraft } from "@/components/platform/data/use-draft";
import type { ReviewDetail } from "@/components/reviews/queries";
import { findMentions } from "@/lib/reviews/comments/mentions";
import { isBetweenPeople } from "@/lib/reviews/delivery";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Decision } from "@/lib/reviews/review";
import { obstacleTo } from "@/lib/reviews/standing";
import { boxDraftKey, commentOf } from "../discussion/drafts";
import { useWriteOptions } from "../review-data";
import { isLost, useLostResponse } from "../use-lost-response";
import { useUnposted } from "./use-unposted";
import { useUnseen } from "./use-unseen";

export const decisionKeyOf = (digest: string) => ["decision", digest];

type Verdict = Inputs["review"]["decide"];

/**
 * The Comment box's text and the note for the agent, which are usually the same. They differ on a question, where the
 * note has its own field, and on a permission prompt whose comment mentions a teammate.
 */
function useTexts({ id, kind }: ReviewDetail) {
  const { members } = usePeople();
  const [text, setText] = useDraft(boxDraftKey(id));
  const ownField = useDraft(`${id}:note`);
  const isForPeople = KIND_TRAITS[kind].asks || (isBetweenPeople(kind) && findMentions(text, members).length > 0);
  const [note, setNote] = isForPeople ? ownField : [text, setText];
  return { text, setText, isForPeople, note, setNote };
}

/** Decides the version on the screen. Drafts are posted with the decision, and kept if posting fails. */
export function useDecide(review: ReviewDetail, blocker: string | null) {
  const { id, digest } = review;
  const { me } = usePeople();
  const texts = useTexts(review);
  const { text, setText, isForPeople, note, setNote } = texts;
  const unposted = useUnposted(review);
  const unseen = useUnseen(review);
  const clearNote = (verdict: Verdict) => verdict.note === note.trim() && setNote("");
  const mutation = useMutation({
    ...useWriteOptions(id),
    mutationKey: decisionKeyOf(digest),
    async mutationFn(verdict: Verdict) {
      // Post comments first, because the agent fetches them as soon as there is a decision.
      await unposted.postAll();
      if (isForPeople && text.trim()) {
        await api.comment.add.mutate(commentOf(id, currentVersion(review).number, text));
        setText("");
      }
      return api.review.decide.mutate(verdict);
    },
    onSuccess: (_result, verdict) => void clearNote(verdict),
  });
  const isRecorded = (verdict: Verdict) =>
    review.versions
      .find((version) => version.digest === verdict.digest)
      ?.votes.some(({ userId, decision }) => userId === me.id && decision === verdict.decision) ?? false;
  // The note and the vote are stored together, but can reach this page separately.
  const hasNote = (verdict: Verdict) =>
    !verdict.note ||
    review.comments.some(({ authorId, decision }) => authorId === me.id && decision === verdict.decision);
  const error = useLostResponse(mutation, (verdict) => isRecorded(verdict) && hasNote(verdict), clearNote);
  return {
    ...texts,
    unpostedCount: unposted.count,
    unseen,
    mutation,
    /** Hide the "try again" error once the review is no longer pending. */
    error: isLost(error) && review.state !== "pending" ? null : error,
    obstacleTo: (decision: Decision) =>
      obstacleTo(decision, review, me) ?? blocker ?? (decision === "approved" ? unseen.obstacle : null),
    decide(decision: Decision, more?: Pick<Verdict, "answers" | "forSession">) {
      if (mutation.isPending) return;
      const confirmUnseen = (decision === "approved" && unseen.isConfirmed) || undefined;
      mutation.mutate({ id, digest, decision, note: note.trim() || undefined, confirmUnseen, ...more });
    },
  };
}
