import { useSearchParams } from "next/navigation";
import { FILTERED_FIELDS, type ReviewFilter } from "@/lib/reviews/filter";

/** The given fields that have a value in the URL. The server validates the values. */
export function useFieldsInAddress<Field extends string>(fields: readonly Field[]): Partial<Record<Field, string>> {
  const query = useSearchParams();
  return Object.fromEntries(fields.map((field) => [field, query.get(field)]).filter(([, value]) => value));
}

export const useFilterInAddress = () => useFieldsInAddress(FILTERED_FIELDS) as ReviewFilter;

export function setFilterInAddress(field: string, value: string) {
  const url = new URL(location.href);
  if (value) url.searchParams.set(field, value);
  else url.searchParams.delete(field);
  history.replaceState(null, "", url);
}

/** Keeps the search query, which is not a filter. */
export function clearFilterInAddress() {
  const q = new URLSearchParams(location.search).get("q");
  history.replaceState(null, "", q ? `?${new URLSearchParams({ q })}` : location.pathname);
}
