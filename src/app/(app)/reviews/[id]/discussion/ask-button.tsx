import { Button, type ButtonProps } from "@/components/platform/ui/button";
import { useReview } from "@/components/reviews/queries";
import { takesQuestions } from "@/lib/reviews/asks/ask";

/** Shown only while the review takes questions. */
export function AskButton({ reviewId, ...props }: ButtonProps & { reviewId: string }) {
  const review = useReview(reviewId).data;
  if (!review || !takesQuestions(review)) return null;
  return (
    <Button size="sm" title="The agent answers here, and the review stays open" {...props}>
      Ask the agent
    </Button>
  );
}
