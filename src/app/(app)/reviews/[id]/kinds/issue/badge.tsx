import { useQuery } from "@tanstack/react-query";
import type { ReviewDetail } from "@/components/data/hooks";
import { draftQuery } from "@/components/issue/queries";
import { StageBadge } from "@/components/issue/stage-badge";

export default function IssueBadge({ review }: { review: ReviewDetail }) {
  const { data } = useQuery(draftQuery(review.id));
  return data && <StageBadge stage={data.stage} filed={data.filed} />;
}
