"use client";

import { useCurrentProject } from "@/components/identity/project/current-project";
import { ProjectHeader } from "@/components/identity/project/project-header";
import { FilteredReviews } from "@/components/reviews/list/filtered-reviews";

export default function ProjectPage() {
  return (
    <>
      <ProjectHeader title="Reviews" />
      <FilteredReviews projectId={useCurrentProject().id} />
    </>
  );
}
