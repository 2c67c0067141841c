import { useMutation } from "@tanstack/react-query";
import { usePeople } from "@/components/identity/project/people";
import type { ReviewDetail } from "@/components/platform/data/hooks";
import { api, type Inputs } from "@/components/platform/data/trpc";
import { useDraft } from "@/components/platform/data/use-draft";
import type { GivenAnswers } from "@/lib/reviews/answers";
import { findMentions } from "@/lib/reviews/comments/mentions";
import { isBetweenPeople } from "@/lib/reviews/delivery";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Decision } from "@/lib/reviews/review";
import { obstacleTo } from "@/lib/reviews/standing";
import { boxDraftKey, commentOf } from "../discussion/drafts";
import { useWriteOptions } from "../review-data";
import { isLost, useLostAnswer } from "../use-lost-answer";
import { useUnposted } from "./use-unposted";

type Verdict = Inputs["review"]["decide"];

/**
 * What the Comment box holds, and the note for the agent. Mostly they are the same. On a question the box is for
 * teammates and the note has its own field; on a permission prompt, a text that mentions somebody is for them.
 */
function useTexts({ id, kind }: ReviewDetail) {
  const { members } = usePeople();
  const [text, setText] = useDraft(boxDraftKey(id));
  const ownField = useDraft(`${id}:note`);
  const isForPeople = KIND_TRAITS[kind].asks || (isBetweenPeople(kind) && findMentions(text, members).length > 0);
  const [note, setNote] = isForPeople ? ownField : [text, setText];
  return { text, setText, isForPeople, note, setNote };
}

/** Decides the version on the screen. Whatever has been typed goes along, and stays where it is if that fails. */
export function useDecide(review: ReviewDetail, hold: string | null) {
  const { id, digest } = review;
  const { me } = usePeople();
  const texts = useTexts(review);
  const { text, setText, isForPeople, note, setNote } = texts;
  const unposted = useUnposted(review);
  const clearNote = (verdict: Verdict) => verdict.note === note.trim() && setNote("");
  const mutation = useMutation({
    ...useWriteOptions(id),
    async mutationFn(verdict: Verdict) {
      // These come first, since the agent collects its comments as soon as there is a decision.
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
  // The note is stored with the vote, but the two can reach this page apart.
  const hasNote = (verdict: Verdict) =>
    !verdict.note ||
    review.comments.some(({ authorId, decision }) => authorId === me.id && decision === verdict.decision);
  const error = useLostAnswer(mutation, (verdict) => isRecorded(verdict) && hasNote(verdict), clearNote);
  return {
    ...texts,
    unpostedCount: unposted.count,
    mutation,
    /** Trying again is no advice once there is nothing left to decide. */
    error: isLost(error) && review.state !== "pending" ? null : error,
    obstacleTo: (decision: Decision) => obstacleTo(decision, review, me) ?? hold,
    decide(decision: Decision, answers?: GivenAnswers) {
      if (!mutation.isPending) mutation.mutate({ id, digest, decision, note: note.trim() || undefined, answers });
    },
  };
}
