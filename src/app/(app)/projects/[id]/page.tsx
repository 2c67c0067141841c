"use client";

import { useCurrentProject } from "@/components/project/current-project";
import { ProjectHeader } from "@/components/project/project-header";
import { FilteredReviews } from "@/components/review-list/filtered-reviews";

export default function ProjectPage() {
  return (
    <>
      <ProjectHeader title="Reviews" />
      <FilteredReviews projectId={useCurrentProject().id} />
    </>
  );
}
