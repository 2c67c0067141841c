"use client";

import { Search, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type SearchFilter, useSearch } from "@/components/activity/search/use-search";
import { Button } from "@/components/platform/ui/button";
import { EmptyState } from "@/components/platform/ui/empty-state";
import { LoadFailure } from "@/components/platform/ui/load-failure";
import { PageHeader } from "@/components/platform/ui/page-header";
import { FilterBar } from "@/components/reviews/list/filter-bar";
import { FilterSelect } from "@/components/reviews/list/filter-select";
import { ListEnd } from "@/components/reviews/list/list-end";
import { clearUrlFilters, setUrlFilter, useUrlFilter } from "@/components/reviews/list/url-filters";
import { useRowKeys } from "@/components/reviews/list/use-row-keys";
import { Results } from "./results";
import { SearchBox } from "./search-box";

const PLACES = new Map([
  ["reviews", "Only reviews"],
  ["comments", "Only comments"],
]);

function NothingFound({ isFiltered }: { isFiltered: boolean }) {
  const clear = <Button onClick={clearUrlFilters}>Clear filters</Button>;
  return (
    <EmptyState icon={SearchX} title="Nothing matches" action={isFiltered && clear}>
      Each search term must match the start of a word. Try fewer or shorter terms.
    </EmptyState>
  );
}

export default function SearchPage() {
  const address = useSearchParams();
  const q = address.get("q") ?? "";
  const place = (address.get("in") || undefined) as SearchFilter["in"];
  const filter = useUrlFilter();
  const { list, hits, tasks, taskQuery } = useSearch({ ...filter, in: place, q });
  const hasQuery = q.trim() !== "";
  const isEmpty = hasQuery && list.isSuccess && (!taskQuery || taskQuery.isSuccess) && hits.length + tasks.total === 0;
  useRowKeys();
  return (
    <>
      <PageHeader title="Search" />
      <SearchBox q={q} onChange={(text) => setUrlFilter("q", text)} />
      <FilterBar filter={filter}>
        <FilterSelect field="in" label="Search in" any="Everything" options={PLACES} value={place} />
      </FilterBar>
      <p role="status" className="sr-only">
        {hits.length > 0 && `${hits.length}${list.hasNextPage ? " or more" : ""} found`}
        {isEmpty && "None found"}
      </p>
      <Results hits={hits} tasks={tasks} />
      {isEmpty && <NothingFound isFiltered={Boolean(place) || Object.keys(filter).length > 0} />}
      {taskQuery?.error && !list.error && (
        <LoadFailure what="The tasks" error={taskQuery.error} retry={taskQuery.refetch} />
      )}
      {hasQuery ? (
        <ListEnd list={list} what="The results" />
      ) : (
        <EmptyState icon={Search} title="Search all of your projects">
          Type the beginning of any word in a review, a comment or a task's title.
        </EmptyState>
      )}
    </>
  );
}
