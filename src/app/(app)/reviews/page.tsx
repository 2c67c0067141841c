import { FilteredReviews } from "@/components/app/filtered-reviews";
import { PageHeader } from "@/components/platform/ui/page-header";

export default function AllReviewsPage() {
  return (
    <>
      <PageHeader title="All reviews" />
      <FilteredReviews />
    </>
  );
}
