import type { Mutation } from "@tanstack/react-query";
import { ArrowRight } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { queryClient } from "@/components/platform/data/trpc";
import { Link } from "@/components/platform/ui/link";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import { type ReviewDetail, useReviews } from "@/components/reviews/queries";
import { waitsFor } from "@/lib/reviews/standing";
import { decisionKeyOf } from "./use-decide";

function Oldest({ besides, isWanted }: { besides: string; isWanted: boolean }) {
  const router = useRouter();
  const { reviews, isPending } = useReviews({ waitingForMe: true });
  const next = reviews.find(({ id }) => id !== besides);
  const href = `/reviews/${next?.id}`;
  const [isDue, setDue] = useState(isWanted);
  useShortcut("n", () => setDue(true));
  useEffect(() => {
    if (!isDue || isPending) return;
    setDue(false);
    if (next) router.push(href);
  }, [isDue, isPending, next, href, router]);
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
  // N can be pressed before the decision has been stored. It then counts once that decision has succeeded.
  const [pressedDuring, setPressedDuring] = useState<Mutation>();
  const lastDecision = () =>
    queryClient
      .getMutationCache()
      .findAll({ mutationKey: decisionKeyOf(review.digest) })
      .at(-1);
  useShortcut("n", () => setPressedDuring(lastDecision()), isWaiting);
  const isWanted = pressedDuring !== undefined && pressedDuring.state.status !== "error";
  return wasWaiting && !isWaiting && <Oldest besides={review.id} isWanted={isWanted} />;
}
