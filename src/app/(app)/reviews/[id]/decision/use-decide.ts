import { useMutation } from "@tanstack/react-query";
import type { ReviewDetail } from "@/components/data/hooks";
import { trpc } from "@/components/data/trpc";
import { useDraft } from "@/components/data/use-draft";
import { usePeople } from "@/components/project/people";
import type { Answers } from "@/lib/review/kinds/kind";
import type { Decision } from "@/lib/review/review";
import { obstacleTo } from "@/lib/review/standing";
import { useWriteOptions } from "../review-data";

/** Decides the version on the screen. What is in the comment box goes along as the note, and stays there if that fails. */
export function useDecide(review: ReviewDetail, hold: string | null) {
  const { id, digest } = review;
  const { me } = usePeople();
  const [note, setNote] = useDraft(`${id}:comment`);
  const mutation = useMutation(
    trpc.review.decide.mutationOptions({ ...useWriteOptions(id), onSuccess: () => setNote("") }),
  );
  return {
    note,
    setNote,
    mutation,
    obstacleTo: (decision: Decision) => obstacleTo(decision, review, me) ?? hold,
    decide(decision: Decision, answers?: Answers) {
      if (!mutation.isPending) mutation.mutate({ id, digest, decision, note: note.trim() || undefined, answers });
    },
  };
}
