import { ArrowRight } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { Link } from "@/components/platform/ui/link";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import { type ReviewDetail, useReviews } from "@/components/reviews/queries";
import { waitsFor } from "@/lib/reviews/standing";

function Oldest({ besides }: { besides: string }) {
  const router = useRouter();
  const next = useReviews({ waitingForMe: true }).reviews.find(({ id }) => id !== besides);
  const href = `/reviews/${next?.id}`;
  useShortcut("n", () => router.push(href), next !== undefined);
  return (
    next && (
      <Link
        href={href}
        title="Open the next review (N)"
        className="mb-2 flex h-8 touch:h-11 animate-enter items-center gap-2 rounded-md bg-accent-soft px-2.5 text-sm"
      >
        <span className="shrink-0 font-medium text-accent">Next in your inbox</span>
        <bdi className="truncate">{next.title}</bdi>
        <ArrowRight className="ml-auto text-accent" />
      </Link>
    )
  );
}

/** Links to the next review in the inbox once this one no longer needs the user. */
export function NextReview({ review }: { review: ReviewDetail }) {
  const isWaiting = waitsFor(review, usePeople().me);
  const [wasWaiting] = useState(isWaiting);
  return wasWaiting && !isWaiting && <Oldest besides={review.id} />;
}
