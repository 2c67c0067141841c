"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { LoadFailure } from "@/components/platform/ui/load-failure";
import { Skeleton } from "@/components/platform/ui/skeleton";
import { FilterSelect, Filters } from "@/components/reviews/list/filter-select";
import { Charts } from "./charts";

const USUAL_DAYS = 30;
const OTHER_PERIODS = new Map([7, 90].map((days) => [`${days}`, `Last ${days} days`]));

function Figures({ days }: { days: number }) {
  const input = { projectId: useCurrentProject().id, days, offsetMinutes: -new Date().getTimezoneOffset() };
  const { data, error, refetch } = useQuery(
    trpc.task.metrics.queryOptions(input, { placeholderData: keepPreviousData }),
  );
  if (error) return <LoadFailure what="The charts" error={error} retry={refetch} />;
  if (!data) return <Skeleton className="m-4 h-72 md:m-6" />;
  const { opened, done, waits } = data.total;
  if (opened + done + waits > 0) return <Charts metrics={data} />;
  return (
    <EmptyState icon={ChartColumn} title="Nothing happened in this period">
      Choose a longer one, or come back once an agent has submitted a plan.
    </EmptyState>
  );
}

export default function ChartsPage() {
  const asked = useSearchParams().get("days") ?? "";
  const days = OTHER_PERIODS.has(asked) ? asked : "";
  return (
    <>
      <Filters>
        <FilterSelect
          field="days"
          label="Period"
          any={`Last ${USUAL_DAYS} days`}
          options={OTHER_PERIODS}
          value={days}
        />
      </Filters>
      <Figures days={Number(days || USUAL_DAYS)} />
    </>
  );
}
