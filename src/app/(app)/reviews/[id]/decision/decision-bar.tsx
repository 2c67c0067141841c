import clsx from "clsx";
import { useEffect, useEffectEvent, useRef } from "react";
import type { ReviewDetail } from "@/components/data/hooks";
import { useConnection } from "@/components/data/hooks";
import { codeOf } from "@/components/data/trpc";
import { usePeople } from "@/components/project/people";
import { Button, type ButtonProps } from "@/components/ui/button";
import { ErrorNotice } from "@/components/ui/notice";
import { useShortcut } from "@/components/ui/use-shortcut";
import { KIND_LABELS } from "@/lib/review/kinds/labels";
import { MentionBox } from "../discussion/mention-box";
import { usePost } from "../discussion/use-post";
import { KIND_VIEWS } from "../kinds";
import type { Reading } from "../reading/use-reading";
import { NextReview } from "./next-review";
import { Outcome } from "./outcome";
import { useDecide } from "./use-decide";

/** From left to right, with the opposites furthest apart. */
const BUTTONS = [
  { decision: "rejected", variant: "danger", shortcut: "X" },
  { decision: "change_requested", variant: "secondary", shortcut: "R" },
  { decision: "approved", variant: "primary", shortcut: "A" },
] as const;

/** Its shortcut only takes the focus there: no single stray key decides. */
function DecisionButton({ shortcut, children, ...props }: ButtonProps & { shortcut: string }) {
  const ref = useRef<HTMLButtonElement>(null);
  useShortcut(shortcut, () => ref.current?.focus());
  return (
    <Button
      ref={ref}
      title={`Shift+${shortcut}, then Enter`}
      // The spinner takes the label's place, so that no button changes size.
      className="relative max-lg:flex-auto aria-busy:*:[span]:opacity-0 *:[svg]:absolute"
      {...props}
    >
      <span>{children}</span>
    </Button>
  );
}

type DecisionBarProps = { review: ReviewDetail; reading: Reading; hold: string | null };

/** Fixed to the bottom edge with the buttons lowest: whatever appears or grows pushes upwards and moves none of them. */
export function DecisionBar({ review, reading: { view, parts }, hold }: DecisionBarProps) {
  const { mayWrite } = usePeople();
  const { note, setNote, mutation, obstacleTo, decide } = useDecide(review, hold);
  const posting = usePost(review.id, () => setNote(""));
  const box = useRef<HTMLTextAreaElement>(null);
  useShortcut("m", () => box.current?.focus());
  // Once the page has caught up, it shows what came of a request that got no answer.
  const forgetLost = useEffectEvent(() => {
    for (const { error, reset } of [mutation, posting]) if (error && !codeOf(error)) reset();
  });
  const isLive = useConnection() === "live";
  useEffect(() => void (isLive && forgetLost()), [isLive]);
  if (!mayWrite) return null;

  const isPending = review.state === "pending";
  const isSending = mutation.isPending || posting.isPending;
  const labels = KIND_LABELS[review.kind].decisions;
  const { approvesInBody, Approval } = KIND_VIEWS[review.kind];
  const offered = BUTTONS.filter(({ decision }) => labels[decision] && !(approvesInBody && decision === "approved"));
  const approvedNow = mutation.isSuccess && mutation.data.state === "approved" ? mutation.variables.digest : null;
  function post() {
    if (!note.trim()) return box.current?.focus();
    mutation.reset();
    if (!isSending) posting.post({ body: note, version: view.version });
  }

  return (
    <section
      aria-label="Decision"
      className="gutter sticky bottom-0 z-20 border-t bg-surface pt-2.5 pb-[max(0.625rem,env(safe-area-inset-bottom))] print:hidden"
    >
      <ErrorNotice error={mutation.error ?? posting.error} className="mb-2.5" />
      <NextReview review={review} />
      {parts && <parts.NextStep review={review} view={view} hold={hold} approvedNow={approvedNow} />}
      <div className="flex gap-x-3 gap-y-2 max-lg:flex-col lg:items-end">
        <div className="relative flex min-w-0 flex-1">
          <MentionBox
            ref={box}
            aria-label="Comment"
            placeholder={isPending ? "Comment, or add a note" : "Comment"}
            value={note}
            readOnly={isSending}
            onChange={setNote}
            onSubmit={post}
            isInBar
          />
          <Button
            variant="ghost"
            size="sm"
            className={clsx("absolute right-0.5 bottom-0.5", note && "text-accent!")}
            onClick={post}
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
                onClick={() => {
                  posting.reset();
                  decide(decision);
                }}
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
    </section>
  );
}
