import { useMe } from "@/components/data/hooks";
import { REVIEW_STATES } from "@/components/review/status-badge";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import type { FILTERED_FIELDS, ReviewFilter } from "@/lib/review/filter";
import { KIND_LABELS } from "@/lib/review/kinds/labels";
import { clearFilterInAddress, setFilterInAddress } from "./filter-in-address";

type FilterBarProps = { filter: ReviewFilter; projectId?: string };
type Control = { field: (typeof FILTERED_FIELDS)[number]; label: string; any: string; options: Map<string, string> };

const namesById = (things: { id: string; name: string }[]) => new Map(things.map(({ id, name }) => [id, name]));

export function FilterBar({ filter, projectId }: FilterBarProps) {
  const { projects } = useMe();
  const people = projects
    .filter(({ id }) => !filter.projectId || id === filter.projectId)
    .flatMap(({ members, formerMembers }) => [...members, ...formerMembers]);
  const states = new Map(Object.entries(REVIEW_STATES).map(([state, { label }]) => [state, label]));
  const kinds = new Map(Object.entries(KIND_LABELS).map(([kind, { name }]) => [kind, name]));
  const controls: Control[] = [
    { field: "state", label: "State", any: "Any state", options: states },
    { field: "kind", label: "Kind", any: "Any kind", options: kinds },
    { field: "ownerId", label: "Agent's owner", any: "Anyone's agent", options: namesById(people) },
  ];
  if (!projectId)
    controls.push({ field: "projectId", label: "Project", any: "All projects", options: namesById(projects) });
  return (
    <search aria-label="Filters" className="gutter flex gap-2 overflow-x-auto border-b py-2">
      {controls.map(({ field, label, any, options }) => (
        <Select
          key={field}
          aria-label={label}
          value={filter[field] ?? ""}
          onChange={(event) => setFilterInAddress(field, event.target.value)}
          className={`max-w-48 shrink-0 *:field-sizing-content ${filter[field] ? "[&>select]:border-accent [&>select]:bg-accent-soft" : ""}`}
        >
          <option value="">{any}</option>
          {[...options].map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </Select>
      ))}
      {controls.some(({ field }) => filter[field]) && (
        <Button variant="ghost" onClick={clearFilterInAddress}>
          Clear
        </Button>
      )}
    </search>
  );
}
