"use client";

import { ListFilter, SquareKanban } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useMemo } from "react";
import { useCurrentProject } from "@/components/project/current-project";
import { useRowKeys } from "@/components/review-list/use-row-keys";
import { projectPath } from "@/components/shell/navigation";
import { useBoard } from "@/components/task/use-board";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadFailure } from "@/components/ui/load-failure";
import { Skeleton } from "@/components/ui/skeleton";
import { type BoardInput, boardInputOf } from "@/lib/task/board-address";
import { Columns } from "./columns";
import { clearFilters, Filters, isFiltered } from "./filters";
import { Moving } from "./moving";
import { SignsProvider } from "./signs";
import { TaskTable } from "./task-table";

function NoTasks({ input }: { input: BoardInput }) {
  if (isFiltered(input)) {
    const action = <Button onClick={clearFilters}>Clear filters</Button>;
    return <EmptyState icon={ListFilter} title="No task matches" action={action} />;
  }
  return (
    <EmptyState
      icon={SquareKanban}
      title="No tasks yet"
      action={<ButtonLink href={projectPath(input.projectId, "/settings/agents")}>Connect an agent</ButtonLink>}
    >
      Each plan that an agent submits opens a task here. Owners and reviewers can also write one ahead of time, or
      import a Dev Flow file.
    </EmptyState>
  );
}

function Tasks({ input }: { input: BoardInput }) {
  const { board, error, refetch } = useBoard(input);
  if (error) return <LoadFailure what="The tasks" error={error} retry={refetch} />;
  if (!board) return <Skeleton className="m-4 h-64 md:mx-6" />;
  const [first] = board.columns;
  if (!first || board.columns.every(({ total }) => total === 0)) return <NoTasks input={input} />;
  return (
    <Moving lanes={board.columns}>
      {input.flat ? <TaskTable input={input} lane={first} /> : <Columns input={input} lanes={board.columns} />}
    </Moving>
  );
}

export default function BoardPage() {
  const { id } = useCurrentProject();
  const query = useSearchParams();
  const input = useMemo(() => boardInputOf(id, query), [id, query]);
  useRowKeys();
  return (
    <>
      <Filters input={input} />
      <SignsProvider projectId={id}>
        <Tasks input={input} />
      </SignsProvider>
    </>
  );
}
