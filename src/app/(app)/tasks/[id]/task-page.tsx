"use client";

import { useQuery } from "@tanstack/react-query";
import { FileQuestionMark } from "lucide-react";
import { useProject } from "@/components/data/hooks";
import { codeOf, trpc } from "@/components/data/trpc";
import { PeopleProvider } from "@/components/project/people";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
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
  const isMissing = codeOf(error) === "NOT_FOUND" || codeOf(error) === "BAD_REQUEST";
  return (
    <>
      <PageHeader title="Task" />
      {!error && <Skeleton className="m-4 h-40 max-w-3xl md:m-6" />}
      {error && !isMissing && <LoadFailure what="This task" error={error} retry={refetch} />}
      {isMissing && (
        <EmptyState
          icon={FileQuestionMark}
          title="This task is not here"
          action={<ButtonLink href="/">Go to the inbox</ButtonLink>}
        >
          The link may be wrong, or the task belongs to a project that you are not in. Its owner can invite you.
        </EmptyState>
      )}
    </>
  );
}

export function TaskPage() {
  const id = useRouteId();
  return id ? <LoadedTask key={id} id={id} /> : null;
}
