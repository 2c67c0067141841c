import { useQuery } from "@tanstack/react-query";
import { draftQuery } from "@/components/issues/queries";
import { StageBadge } from "@/components/issues/stage-badge";
import type { ReviewDetail } from "@/components/platform/data/hooks";

export default function IssueBadge({ review }: { review: ReviewDetail }) {
  const { data } = useQuery(draftQuery(review.id));
  return data && <StageBadge stage={data.stage} filed={data.filed} />;
}
