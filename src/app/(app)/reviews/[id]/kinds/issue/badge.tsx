import { useQuery } from "@tanstack/react-query";
import { StageBadge } from "@/components/issues/stage-badge";
import { optionsOf } from "@/components/platform/data/queries";
import type { ReviewDetail } from "@/components/reviews/queries";
import { draftQueries } from "@/lib/app/page-queries";

export default function IssueBadge({ review }: { review: ReviewDetail }) {
  const { data } = useQuery(optionsOf(draftQueries(review.id).draft));
  return data && <StageBadge stage={data.stage} filed={data.filed} />;
}
