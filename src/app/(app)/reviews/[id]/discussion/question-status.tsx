import clsx from "clsx";
import { Check, CheckCheck, Clock, Unplug } from "lucide-react";
import { TONE_TEXT } from "@/components/platform/ui/tone";
import { type ReviewDetail, useReview } from "@/components/reviews/queries";
import { type Ask, stageOf } from "@/lib/reviews/asks/ask";
import type { CommentView } from "@/lib/reviews/comments/comment";

function unsent({ state, waiter, delivery, comments }: ReviewDetail, { threadId }: Ask, { order }: CommentView) {
  const first = comments.find(({ id }) => id === threadId);
  if (first?.resolvedById && first.position >= order) return "Not sent, as the thread is resolved.";
  if (state === "withdrawn" || delivery) return "The agent has not received this question.";
  if (state !== "pending") return "Not sent yet. It goes with the decision.";
  return waiter
    ? "Not sent yet. If a script is waiting, it gets this only with the decision."
    : "No agent is waiting. It gets this when it returns, or with the decision.";
}

function lookOf(review: ReviewDetail, ask: Ask, question: CommentView) {
  switch (stageOf(review, ask)) {
    case "asked":
      return { Icon: review.waiter ? Clock : Unplug, tone: "warning", text: unsent(review, ask, question) } as const;
    case "sent":
      return { Icon: Clock, tone: "neutral", text: "Sent. The agent has not confirmed receiving it." } as const;
    case "received": {
      const answer = review.state === "pending" ? "No answer yet." : "It has not answered.";
      return { Icon: Check, tone: "accent", text: `The agent has received this. ${answer}` } as const;
    }
    case "answered":
      return { Icon: CheckCheck, tone: "success", text: "The agent has answered." } as const;
  }
}

/** How far a question to the agent has come. */
export default function QuestionStatus({ question }: { question: CommentView }) {
  const review = useReview(question.reviewId).data;
  const ask = review?.asks?.find(({ id }) => id === question.id);
  if (!review || !ask) return null;
  const { Icon, tone, text } = lookOf(review, ask, question);
  return (
    <p role="status" className="flex gap-1.5 text-muted text-xs">
      <Icon className={clsx("mt-px size-3.5", TONE_TEXT[tone])} />
      {text}
    </p>
  );
}
