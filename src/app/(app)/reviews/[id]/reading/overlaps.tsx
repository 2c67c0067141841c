import { useQuery } from "@tanstack/react-query";
import { optionsOf } from "@/components/platform/data/queries";
import { Link } from "@/components/platform/ui/link";
import { Notice } from "@/components/platform/ui/notice";
import { overlapQueries } from "@/lib/app/page-queries";
import { describeOverlap, OVERLAPS_AT_FIRST } from "@/lib/reviews/overlap";

/** The other plans that will change the same files. */
export function Overlaps({ id }: { id: string }) {
  const { data: overlaps } = useQuery(optionsOf(overlapQueries(id).overlaps));
  if (!overlaps?.length) return null;
  const rows = overlaps.map((overlap) => {
    const { before, after } = describeOverlap(overlap);
    return (
      <p key={overlap.id} className="not-first:mt-1">
        {before}
        <Link href={`/reviews/${overlap.id}`} className="font-medium underline">
          <bdi>{overlap.title}</bdi>
        </Link>
        {after}
      </p>
    );
  });
  const rest = rows.splice(OVERLAPS_AT_FIRST);
  return (
    <Notice tone="warning">
      {rows}
      {rest.length > 0 && (
        <details>
          <summary className="mt-1 font-medium">{rest.length} more</summary>
          {rest}
        </details>
      )}
    </Notice>
  );
}
