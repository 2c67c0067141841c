import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { type ReviewDetail, useReview } from "@/components/reviews/queries";
import type { CommentView } from "@/lib/reviews/comments/comment";
import { currentVersion } from "@/lib/reviews/review";
import { useUnposted } from "../decision/use-unposted";
import { useEditCost } from "../reading/edit-cost";
import { useWriteOptions } from "../review-data";
import { useLostResponse } from "../use-lost-response";
import { boxDraftKey, commentOf } from "./drafts";
import { usePost } from "./use-post";

type Props = { suggestion: CommentView; digest: string };

/** Asks an author to apply the suggestion, after which this person can still approve. */
function HandOver({ review, suggestion, authorIds, onDone }: HandOverProps) {
  const { nameOf } = usePeople();
  const mentions = authorIds.map((id) => `@${nameOf(id)}`).join(" ");
  const body = `${mentions} could you apply this? If I apply it, I become an author.`;
  const { post, isPending, error } = usePost(
    commentOf(review.id, currentVersion(review).number, body, suggestion.id),
    onDone,
  );
  return (
    <>
      <Button variant="primary" data-autofocus busy={isPending} onClick={post}>
        {authorIds.length > 1 ? "Ask an author" : "Ask the author"}
      </Button>
      <ErrorNotice error={error} />
    </>
  );
}
type HandOverProps = { review: ReviewDetail; suggestion: CommentView; authorIds: string[]; onDone: () => void };

function Actions({ review, suggestion, digest }: Props & { review: ReviewDetail }) {
  const { me } = usePeople();
  const { sentences, ifApproving, mayApprove, approvesAlone, strands, cheaperIds, cheaperNames } = useEditCost(review);
  const [asked, setAsked] = useState<{ approve: boolean; digest: string } | null>(null);
  const close = () => setAsked(null);
  const applying = useMutation(
    trpc.comment.applySuggestion.mutationOptions({ ...useWriteOptions(review.id), onSuccess: close }),
  );
  const error = useLostResponse(applying, () => suggestion.resolvedById !== null);
  const [note] = useDraft(boxDraftKey(review.id));
  const unposted = useUnposted(review).obstacle || (note.trim() !== "" && "Post or clear your comment first.");
  const isBusy = (approve: boolean) => applying.isPending && applying.variables.approve === approve;
  const apply = (approve: boolean) => applying.isPending || applying.mutate({ id: suggestion.id, digest, approve });
  const { number } = currentVersion(review);
  // One tap must not approve a version that has arrived since the suggestion was written.
  const changed = `The plan has changed since you suggested this. Your approval covers all of version ${number} too.`;
  const warningsFor = (approve: boolean) =>
    approve ? [...(suggestion.version === number ? [] : [changed]), ...ifApproving] : sentences;
  const press = (approve: boolean) =>
    warningsFor(approve).length > 0 ? setAsked({ approve, digest }) : apply(approve);
  const isAsking = asked?.digest === digest;
  const action = asked?.approve ? "Apply and approve" : "Apply";
  const hasCheaperWay = cheaperIds.length > 0;

  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        title="Make a new version with this replacement"
        busy={isBusy(false)}
        onClick={() => press(false)}
      >
        Apply
      </Button>
      {mayApprove && !strands && suggestion.authorId === me.id && !suggestion.byAgent && (
        <Button
          size="sm"
          variant="ghost"
          className="text-accent!"
          title={approvesAlone ? "Approve the plan with this replacement" : "Others must then approve it too"}
          busy={isBusy(true)}
          disabledReason={unposted}
          onClick={() => press(true)}
        >
          Apply and approve
        </Button>
      )}
      {!isAsking && <ErrorNotice error={error} className="m-2 basis-full" />}
      {isAsking && (
        <Dialog title={`${action} as version ${number + 1}?`} onClose={close}>
          <ul className="flex list-disc flex-col gap-1 pl-5 text-base">
            {warningsFor(asked.approve).map((sentence) => (
              <li key={sentence}>{sentence}</li>
            ))}
          </ul>
          <p className="mt-3 text-base text-muted">
            {hasCheaperWay
              ? `If ${cheaperNames} applies it instead, or the agent does after Request changes, you can still approve.`
              : "If you leave the suggestion open instead, the agent gets it with the decision."}
          </p>
          <ErrorNotice error={error} className="mt-3" />
          <DialogActions>
            <Button onClick={close}>Cancel</Button>
            <Button
              variant={strands ? "danger" : hasCheaperWay ? "secondary" : "primary"}
              busy={applying.isPending}
              onClick={() => apply(asked.approve)}
            >
              {hasCheaperWay ? `${action} anyway` : action}
            </Button>
            {hasCheaperWay && (
              <HandOver review={review} suggestion={suggestion} authorIds={cheaperIds} onDone={close} />
            )}
          </DialogActions>
        </Dialog>
      )}
    </>
  );
}

/** Applies a suggestion, after saying what that costs if it costs anything. */
export default function ApplyActions(props: Props) {
  const review = useReview(props.suggestion.reviewId).data;
  return review && <Actions review={review} {...props} />;
}
