import clsx from "clsx";
import { useId, useRef, useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { aboveKeyboard } from "@/components/platform/ui/above-keyboard";
import { Button, type ButtonProps } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import type { ReviewDetail } from "@/components/reviews/queries";
import { countOf } from "@/lib/platform/text/count";
import { takesQuestions } from "@/lib/reviews/asks/ask";
import { isBetweenPeople } from "@/lib/reviews/delivery";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import type { Decision } from "@/lib/reviews/review";
import { AskButton } from "../discussion/ask-button";
import { commentOf } from "../discussion/drafts";
import { MentionBox } from "../discussion/mention-box";
import { usePost } from "../discussion/use-post";
import { KIND_VIEWS } from "../kinds";
import type { Reading } from "../reading/use-reading";
import { NextReview } from "./next-review";
import { Outcome } from "./outcome";
import { StillPending } from "./still-pending";
import { useDecide } from "./use-decide";
import { useHasUnsavedEdit } from "./use-unposted";

/** In display order, with Reject and Approve furthest apart. */
const BUTTONS = [
  { decision: "rejected", variant: "danger", shortcut: "X" },
  { decision: "change_requested", variant: "secondary", shortcut: "R" },
  { decision: "approved", variant: "primary", shortcut: "A" },
] as const;

/** The shortcut only focuses the button, so that one stray key cannot decide a review. */
function DecisionButton({ shortcut, children, ...props }: ButtonProps & { shortcut: string }) {
  const ref = useRef<HTMLButtonElement>(null);
  useShortcut(shortcut, () => ref.current?.focus());
  return (
    <Button
      ref={ref}
      title={`Shift+${shortcut}, then Enter`}
      // The spinner replaces the label, so that the button keeps its size.
      className="relative max-lg:flex-auto aria-busy:*:[span]:opacity-0 *:[svg]:absolute"
      {...props}
    >
      <span>{children}</span>
    </Button>
  );
}

/** Says who will read the Comment box, for kinds where the agent does not read everything. */
function readersOf({ kind, state }: ReviewDetail, isForPeople?: boolean) {
  if (!isBetweenPeople(kind)) return null;
  return isForPeople || state !== "pending"
    ? "Only people read this. The agent never does."
    : "The agent reads this if you decide, but not if you post.";
}

type DecisionBarProps = { review: ReviewDetail; reading: Reading; blocker: string | null };

/** Fixed to the bottom edge, with the buttons last, so that content grows upwards and never moves them. */
export function DecisionBar({ review, reading: { view, parts }, blocker }: DecisionBarProps) {
  const { mayWrite } = usePeople();
  const { text, setText, isForPeople, unpostedCount, unseen, mutation, error, obstacleTo, decide } = useDecide(
    review,
    blocker,
  );
  const posting = usePost(commentOf(review.id, view.version, text), () => setText(""));
  const hasUnsavedEdit = useHasUnsavedEdit(review.id);
  const [asked, setAsked] = useState<{ decision: Decision; digest: string } | null>(null);
  const captionId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  useShortcut("m", () => box.current?.focus());
  if (!mayWrite) return null;

  const isPending = review.state === "pending";
  const isSending = mutation.isPending || posting.isPending;
  const labels = KIND_TRAITS[review.kind].decisions;
  const { approvesInBody, Approval } = KIND_VIEWS[review.kind];
  const offered = BUTTONS.filter(({ decision }) => labels[decision] && !(approvesInBody && decision === "approved"));
  const approvedNow = mutation.isSuccess && mutation.data.state === "approved" ? mutation.variables.digest : null;
  const caption = [
    readersOf(review, isForPeople),
    isPending && unpostedCount > 0 && `Deciding also posts ${countOf(unpostedCount, "comment")} that you have drafted.`,
  ]
    .filter(Boolean)
    .join(" ");
  function send(decision: Decision) {
    setAsked(null);
    posting.reset();
    decide(decision);
  }
  function post(how = posting.post) {
    if (!text.trim()) return box.current?.focus();
    mutation.reset();
    if (!isSending) how();
  }

  return (
    <section
      ref={aboveKeyboard}
      aria-label="Decision"
      className="gutter sticky bottom-0 z-20 border-t bg-surface pt-2.5 pb-[max(0.625rem,env(safe-area-inset-bottom))] print:hidden"
    >
      <ErrorNotice error={error ?? posting.error} className="mb-2.5" />
      <NextReview review={review} />
      {parts && (
        <parts.NextStep review={review} view={view} blocker={blocker} approvedNow={approvedNow} unseen={unseen} />
      )}
      {text.trim() && takesQuestions(review) && (
        <div className="mb-1.5 flex items-center gap-3 text-faint text-xs max-lg:justify-between">
          Want an answer before you decide?
          <AskButton reviewId={review.id} onClick={() => post(posting.ask)} />
        </div>
      )}
      {caption && (
        <p id={captionId} className="mb-1.5 text-faint text-xs">
          {caption}
        </p>
      )}
      <StillPending review={review} />
      <div className="flex gap-x-3 gap-y-2 max-lg:flex-col lg:items-end">
        <div className="relative flex min-w-0 flex-1">
          <MentionBox
            ref={box}
            aria-label="Comment"
            aria-describedby={caption ? captionId : undefined}
            placeholder={isForPeople ? "Write to a teammate" : isPending ? "Comment, or add a note" : "Comment"}
            value={text}
            readOnly={isSending}
            onChange={setText}
            onSubmit={() => post()}
            isInBar
          />
          <Button
            variant="ghost"
            size="sm"
            className={clsx("absolute right-0.5 bottom-0.5", text && "text-accent!")}
            onClick={() => post()}
          >
            Post
          </Button>
        </div>
        <div className="flex justify-center gap-2 touch:gap-3">
          {isPending ? (
            offered.map(({ decision, ...look }) => (
              <DecisionButton
                key={decision}
                {...look}
                busy={mutation.isPending && mutation.variables.decision === decision}
                disabledReason={obstacleTo(decision)}
                onClick={() => (hasUnsavedEdit ? setAsked({ decision, digest: review.digest }) : send(decision))}
              >
                {labels[decision]}
              </DecisionButton>
            ))
          ) : (
            <Outcome review={review} />
          )}
          {Approval && <Approval review={review} />}
        </div>
      </div>
      {isPending && asked?.digest === review.digest && (
        <ConfirmDialog
          title="Decide without your edit?"
          action={`${labels[asked.decision]} without it`}
          variant="primary"
          onConfirm={() => send(asked.decision)}
          onClose={() => setAsked(null)}
        >
          You have changes that are not saved as a version. The decision does not cover them, and the agent will not get
          them. To include them, cancel and save them first.
        </ConfirmDialog>
      )}
    </section>
  );
}
