import { PageHeader } from "@/components/platform/ui/page-header";
import { FilteredReviews } from "@/components/reviews/list/filtered-reviews";

export default function AllReviewsPage() {
  return (
    <>
      <PageHeader title="All reviews" />
      <FilteredReviews />
    </>
  );
}
