import { useQuery } from "@tanstack/react-query";
import { ChevronRight, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { optionsOf } from "@/components/platform/data/queries";
import { Link } from "@/components/platform/ui/link";
import { Revealed } from "@/components/platform/ui/revealed";
import { overlapQueries } from "@/lib/app/page-queries";
import { type Overlap, summaryOfOverlaps } from "@/lib/reviews/overlap";

const FILES_AT_FIRST = 3;

function OtherPlan({ id, title, isExecuting, files, total }: Overlap) {
  const [isWhole, setWhole] = useState(false);
  const shown = isWhole ? files : files.slice(0, FILES_AT_FIRST);
  const rest = total > shown.length && `and ${total - shown.length} more`;
  return (
    <div className="wrap-anywhere pr-3 pb-3 pl-9">
      The {isExecuting ? "approved" : "open"} plan{" "}
      <Link href={`/reviews/${id}`} className="font-medium underline">
        <bdi>{title}</bdi>
      </Link>{" "}
      also changes:
      <ul className="font-mono text-xs leading-5">
        {shown.map((path) => (
          <li key={path}>
            <Revealed text={path} />
          </li>
        ))}
      </ul>
      {rest && !isWhole ? (
        <button type="button" className="touch:py-1.5 underline" onClick={() => setWhole(true)}>
          {rest}
        </button>
      ) : (
        rest
      )}
    </div>
  );
}

/** The other plans that will change the same files. */
export function Overlaps({ id }: { id: string }) {
  const { data: overlaps } = useQuery(optionsOf(overlapQueries(id).overlaps));
  if (!overlaps?.length) return null;
  return (
    <details className="group rounded-lg bg-warning-soft text-sm">
      <summary className="glance-row">
        <TriangleAlert className="text-warning" />
        <span className="min-w-0 flex-1 truncate font-medium">{summaryOfOverlaps(overlaps)}</span>
        <ChevronRight className="text-muted group-open:rotate-90" />
      </summary>
      {overlaps.map((overlap) => (
        <OtherPlan key={overlap.id} {...overlap} />
      ))}
    </details>
  );
}
