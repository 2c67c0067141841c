import { useSearchParams } from "next/navigation";
import { fieldsIn } from "@/lib/platform/search-params";
import { FILTERED_FIELDS, type ReviewFilter } from "@/lib/reviews/filter";

export const useUrlFilter = () => fieldsIn(useSearchParams(), FILTERED_FIELDS) as ReviewFilter;

export function setUrlFilter(field: string, value: string) {
  const url = new URL(location.href);
  if (value) url.searchParams.set(field, value);
  else url.searchParams.delete(field);
  history.replaceState(null, "", url);
}

/** Keeps the search query, which is not a filter. */
export function clearUrlFilters() {
  const q = new URLSearchParams(location.search).get("q");
  history.replaceState(null, "", q ? `?${new URLSearchParams({ q })}` : location.pathname);
}
