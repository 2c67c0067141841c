"use client";

import { useQuery } from "@tanstack/react-query";
import { isMissing, NotHere } from "@/components/identity/project/not-here";
import { PeopleProvider } from "@/components/identity/project/people";
import { useProject } from "@/components/platform/data/hooks";
import { optionsOf } from "@/components/platform/data/queries";
import { LoadFailure } from "@/components/platform/ui/load-failure";
import { PageHeader } from "@/components/platform/ui/page-header";
import { Skeleton } from "@/components/platform/ui/skeleton";
import { useRouteId } from "@/components/platform/ui/use-route-id";
import { taskQueries } from "@/lib/app/page-queries";
import { TaskView } from "./task-view";

function LoadedTask({ id }: { id: string }) {
  const { data: task, error, refetch } = useQuery(optionsOf(taskQueries(id).task));
  const project = useProject(task?.projectId);
  if (task && project) {
    return (
      <PeopleProvider project={project}>
        <TaskView today={task} projectName={project.name} />
      </PeopleProvider>
    );
  }
  return (
    <>
      <PageHeader title="Task" />
      {!error && <Skeleton className="m-4 h-40 max-w-3xl md:m-6" />}
      {error && !isMissing(error) && <LoadFailure what="This task" error={error} retry={refetch} />}
      {isMissing(error) && <NotHere noun="task" />}
    </>
  );
}

export function TaskPage() {
  const id = useRouteId();
  return id ? <LoadedTask key={id} id={id} /> : null;
}
