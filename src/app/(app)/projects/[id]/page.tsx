"use client";

import { useSearchParams } from "next/navigation";
import { FilteredReviews } from "@/components/app/filtered-reviews";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ProjectHeader } from "@/components/identity/project/project-header";
import { reviewListQueries } from "@/lib/app/page-queries";

export default function ProjectPage() {
  const { id } = useCurrentProject();
  const { reviews } = reviewListQueries(useSearchParams(), id);
  return (
    <>
      <ProjectHeader title="Reviews" />
      <FilteredReviews filter={reviews.input} projectId={id} />
    </>
  );
}
