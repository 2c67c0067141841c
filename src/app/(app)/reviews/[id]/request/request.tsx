import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { onDemand } from "@/components/platform/ui/on-demand";
import { Revealed } from "@/components/platform/ui/revealed";
import { Skeleton } from "@/components/platform/ui/skeleton";
import type { ReviewDetail } from "@/components/reviews/queries";
import { describeRest, REQUEST_GAPS, startOfRequest } from "@/lib/reviews/request";

const Whole = onDemand(() => import("./whole"), <Skeleton className="mt-1.5 h-10" />);

/** What the agent was asked to do. The first screen draws the same, folded. */
export function Request({ review: { id, request } }: { review: ReviewDetail }) {
  const { nameOf } = usePeople();
  const [isOpen, setOpen] = useState(false);
  const first = request?.entries[0];
  if (!first) return request?.gap && <p className="text-faint text-sm">{REQUEST_GAPS[request.gap]}</p>;
  return (
    <section aria-label="Request" className="relative rounded-lg bg-subtle px-3 py-2 text-sm">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex w-full items-center gap-1 text-left text-muted before:absolute before:inset-x-0 before:top-0 before:h-11 not-aria-expanded:before:h-full"
      >
        <span className="min-w-0 flex-1 truncate font-medium">
          Request{" "}
          <span className="font-normal text-faint">
            from <bdi>{nameOf(first.ownerId)}</bdi>
          </span>
        </span>
        {!isOpen && describeRest(request.entries)}
        <ChevronDown className={isOpen ? "rotate-180 text-faint" : "text-faint"} />
      </button>
      {isOpen ? (
        <Whole id={id} request={request} />
      ) : (
        <p dir="auto" className="wrap-anywhere mt-0.5 line-clamp-3">
          <Revealed text={startOfRequest(first)} />
        </p>
      )}
    </section>
  );
}
