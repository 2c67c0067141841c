"use client";

import { ListFilter } from "lucide-react";
import { Button } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { FilterBar } from "@/components/reviews/list/filter-bar";
import { ListEnd } from "@/components/reviews/list/list-end";
import { ReviewRows } from "@/components/reviews/list/review-rows";
import { clearUrlFilters, useUrlFilter } from "@/components/reviews/list/url-filters";
import { useRowKeys } from "@/components/reviews/list/use-row-keys";
import { useReviews } from "@/components/reviews/queries";
import type { ReviewFilter } from "@/lib/reviews/filter";
import { NoReviews } from "./no-reviews";

/** Every review, or one project's, under the filters in the address. */
export function FilteredReviews({ filter, projectId }: { filter: ReviewFilter; projectId?: string }) {
  const chosen = useUrlFilter();
  const list = useReviews(filter);
  useRowKeys();
  if (list.isEmpty && Object.keys(chosen).length === 0) return <NoReviews projectId={projectId} />;
  return (
    <>
      <FilterBar filter={filter} projectId={projectId} />
      {list.isEmpty ? (
        <EmptyState
          icon={ListFilter}
          title="No review matches"
          action={<Button onClick={clearUrlFilters}>Clear filters</Button>}
        />
      ) : (
        <ReviewRows label="Reviews" reviews={list.reviews} showProject={!projectId} />
      )}
      <ListEnd list={list} />
    </>
  );
}
