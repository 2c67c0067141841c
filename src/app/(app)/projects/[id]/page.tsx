"use client";

import { FilteredReviews } from "@/components/app/filtered-reviews";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { ProjectHeader } from "@/components/identity/project/project-header";

export default function ProjectPage() {
  return (
    <>
      <ProjectHeader title="Reviews" />
      <FilteredReviews projectId={useCurrentProject().id} />
    </>
  );
}
