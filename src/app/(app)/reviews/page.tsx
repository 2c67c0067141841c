"use client";

import { useSearchParams } from "next/navigation";
import { FilteredReviews } from "@/components/app/filtered-reviews";
import { PageHeader } from "@/components/platform/ui/page-header";
import { reviewListQueries } from "@/lib/app/page-queries";

export default function AllReviewsPage() {
  const { reviews } = reviewListQueries(useSearchParams());
  return (
    <>
      <PageHeader title="All reviews" />
      <FilteredReviews filter={reviews.input} />
    </>
  );
}
