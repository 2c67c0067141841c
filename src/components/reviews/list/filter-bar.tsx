import type { ReactNode } from "react";
import { peopleIn, useMe } from "@/components/platform/data/hooks";
import { Button } from "@/components/platform/ui/button";
import type { FILTERED_FIELDS, ReviewFilter } from "@/lib/reviews/filter";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { REVIEW_STATES } from "../status-badge";
import { FilterSelect, type FilterSelectProps, Filters, namesById } from "./filter-select";
import { clearUrlFilters } from "./url-filters";

type FilterBarProps = { filter: ReviewFilter; projectId?: string; children?: ReactNode };
type Control = Omit<FilterSelectProps, "value"> & { field: (typeof FILTERED_FIELDS)[number] };

export function FilterBar({ filter, projectId, children }: FilterBarProps) {
  const { projects } = useMe();
  const people = peopleIn(projects.filter(({ id }) => !filter.projectId || id === filter.projectId));
  const states = new Map(Object.entries(REVIEW_STATES).map(([state, { label }]) => [state, label]));
  const kinds = new Map(Object.entries(KIND_TRAITS).map(([kind, { name }]) => [kind, name]));
  const controls: Control[] = [
    { field: "state", label: "State", any: "Any state", options: states },
    { field: "kind", label: "Kind", any: "Any kind", options: kinds },
    { field: "ownerId", label: "Agent's owner", any: "Anyone's agent", options: namesById(people) },
  ];
  if (!projectId && projects.length > 1)
    controls.push({ field: "projectId", label: "Project", any: "All projects", options: namesById(projects) });
  return (
    <Filters>
      {children}
      {controls.map((control) => (
        <FilterSelect key={control.field} {...control} value={filter[control.field]} />
      ))}
      {controls.some(({ field }) => filter[field]) && (
        <Button variant="ghost" size="sm" className="touch:-my-1" onClick={clearUrlFilters}>
          Clear
        </Button>
      )}
    </Filters>
  );
}
