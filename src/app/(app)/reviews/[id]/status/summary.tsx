import { ChevronDown } from "lucide-react";
import { useState } from "react";
import type { ReviewDetail } from "@/components/reviews/queries";
import { Details, Proposer } from "./details";
import { Status } from "./status";

/** The status and details on narrow screens. Collapsed to two lines until clicked. */
export function Summary({ review }: { review: ReviewDetail }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <div data-brief={isOpen ? undefined : ""} className="group/summary relative border-b bg-subtle">
      <Status
        review={review}
        className={isOpen ? "gutter py-3" : "gutter flex-row flex-wrap gap-x-4 gap-y-0.5! pt-2.5"}
      />
      {isOpen && (
        <div className="gutter border-t pt-3">
          <Details review={review} />
        </div>
      )}
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="gutter flex w-full items-center justify-between gap-3 pt-0.5 pb-2.5 text-left text-muted text-sm -outline-offset-2 not-aria-expanded:before:absolute not-aria-expanded:before:inset-0 aria-expanded:h-11 aria-expanded:py-0"
      >
        <span className="truncate">
          {!isOpen && <Proposer review={review} />}
          {!isOpen && review.target?.branch && <span className="text-faint"> · {review.target.branch}</span>}
        </span>
        <span className="flex shrink-0 items-center gap-1 text-faint">
          <span className={isOpen ? undefined : "max-sm:sr-only"}>{isOpen ? "Hide details" : "Details"}</span>
          <ChevronDown className={isOpen ? "rotate-180" : undefined} />
        </span>
      </button>
    </div>
  );
}
