import { Search } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useEffect, useRef } from "react";
import { useCurrentProject } from "@/components/project/current-project";
import { setFilterInAddress } from "@/components/review-list/filter-in-address";
import { FilterSelect, type FilterSelectProps, namesById } from "@/components/review-list/filter-select";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { useShortcut } from "@/components/ui/use-shortcut";
import { RISK_LABELS } from "@/components/validation/risk-badge";
import { LONGEST_QUERY } from "@/lib/limits";
import { COLUMN_LABELS, STATUS_LABELS } from "@/lib/task/board";
import { type BoardInput, NOBODY, TASK_FILTER_FIELDS } from "@/lib/task/board-address";

const TYPING_PAUSE_MS = 120;
const FIELDS = [...TASK_FILTER_FIELDS, "column"];

export const isFiltered = (input: BoardInput) => FIELDS.some((field) => field in input);

export function clearFilters() {
  for (const field of FIELDS) setFilterInAddress(field, "");
}

function SearchBox({ search }: { search: string }) {
  const box = useRef<HTMLInputElement>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  useShortcut("/", () => box.current?.select());
  useEffect(() => () => clearTimeout(pause.current), []);
  useEffect(() => {
    // The address lags behind what is being typed.
    if (box.current && box.current !== document.activeElement) box.current.value = search;
  }, [search]);
  return (
    <span className="relative flex w-40 shrink-0 items-center lg:w-56">
      <Search className="pointer-events-none absolute left-2 text-faint" />
      <Input
        ref={box}
        type="search"
        aria-label="Search tasks"
        placeholder="Title or branch"
        maxLength={LONGEST_QUERY}
        defaultValue={search}
        className="pl-7.5 text-sm"
        onChange={({ target }) => {
          clearTimeout(pause.current);
          pause.current = setTimeout(() => setFilterInAddress("search", target.value.trim()), TYPING_PAUSE_MS);
        }}
      />
    </span>
  );
}

const labelled = (labels: Record<string, string>) => new Map(Object.entries(labels));

export function Filters({ input }: { input: BoardInput }) {
  const { members, formerMembers } = useCurrentProject();
  const query = useSearchParams();
  const people = namesById([...members, ...formerMembers]);
  const controls: Omit<FilterSelectProps, "value">[] = [
    { field: "assigneeId", label: "Assignee", any: "Any assignee", options: new Map([[NOBODY, "Nobody"], ...people]) },
    { field: "ownerId", label: "Owner", any: "Any owner", options: people },
    { field: "risk", label: "Risk", any: "Any risk", options: labelled(RISK_LABELS) },
    { field: "status", label: "Status", any: "Any status", options: labelled(STATUS_LABELS) },
  ];
  if (input.flat)
    controls.push({ field: "column", label: "Column", any: "Any column", options: labelled(COLUMN_LABELS) });
  return (
    <search aria-label="Filters" className="flex gap-2">
      <SearchBox search={input.search ?? ""} />
      {controls.map((control) => (
        <FilterSelect key={control.field} {...control} value={query.get(control.field) ?? undefined} />
      ))}
      {isFiltered(input) && (
        <Button variant="ghost" onClick={clearFilters}>
          Clear
        </Button>
      )}
    </search>
  );
}
