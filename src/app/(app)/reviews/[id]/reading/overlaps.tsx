import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { optionsOf } from "@/components/platform/data/queries";
import { Link } from "@/components/platform/ui/link";
import { Notice } from "@/components/platform/ui/notice";
import { overlapQueries } from "@/lib/app/page-queries";
import { describeOverlap, OVERLAPS_AT_FIRST } from "@/lib/reviews/overlap";

/** The other plans that will change the same files. */
export function Overlaps({ id }: { id: string }) {
  const { data: overlaps } = useQuery(optionsOf(overlapQueries(id).overlaps));
  const [isWhole, setWhole] = useState(false);
  if (!overlaps?.length) return null;
  const rows = overlaps.map((overlap) => {
    const { before, after, rest } = describeOverlap(overlap, isWhole);
    return (
      <p key={overlap.id} className="not-first:mt-1">
        {before}
        <Link href={`/reviews/${overlap.id}`} className="font-medium underline">
          <bdi>{overlap.title}</bdi>
        </Link>
        {after}
        {rest && !isWhole ? (
          <button type="button" className="underline" onClick={() => setWhole(true)}>
            {rest}
          </button>
        ) : (
          rest
        )}
        .
      </p>
    );
  });
  const folded = rows.splice(OVERLAPS_AT_FIRST);
  return (
    <Notice tone="warning">
      {rows}
      {folded.length > 0 && (
        <details>
          <summary className="mt-1 font-medium">{folded.length} more</summary>
          {folded}
        </details>
      )}
    </Notice>
  );
}
