"use client";

import { useQuery } from "@tanstack/react-query";
import { useProject } from "@/components/data/hooks";
import { trpc } from "@/components/data/trpc";
import { isMissing, NotHere } from "@/components/project/not-here";
import { PeopleProvider } from "@/components/project/people";
import { LoadFailure } from "@/components/ui/load-failure";
import { PageHeader } from "@/components/ui/page-header";
import { Skeleton } from "@/components/ui/skeleton";
import { useRouteId } from "@/components/ui/use-route-id";
import { TaskView } from "./task-view";

function LoadedTask({ id }: { id: string }) {
  const { data: task, error, refetch } = useQuery(trpc.task.get.queryOptions({ id }));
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
