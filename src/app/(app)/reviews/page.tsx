import { FilteredReviews } from "@/components/review-list/filtered-reviews";
import { PageHeader } from "@/components/ui/page-header";

export default function AllReviewsPage() {
  return (
    <>
      <PageHeader title="All reviews" />
      <FilteredReviews />
    </>
  );
}
