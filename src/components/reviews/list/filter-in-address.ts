import { useSearchParams } from "next/navigation";
import { FILTERED_FIELDS, type ReviewFilter } from "@/lib/reviews/filter";

/** Those of the fields that the address gives a value. The server checks the values, and names a wrong one. */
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

/** What is being searched for is no filter, and stays. */
export function clearFilterInAddress() {
  const q = new URLSearchParams(location.search).get("q");
  history.replaceState(null, "", q ? `?${new URLSearchParams({ q })}` : location.pathname);
}
