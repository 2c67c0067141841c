import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { setFilterInAddress } from "./filter-in-address";

export type FilterSelectProps = {
  /** Its name in the address. */
  field: string;
  label: string;
  /** The words for no choice. */
  any: string;
  options: Map<string, string>;
  value: string | undefined;
};

export const namesById = (things: { id: string; name: string }[]) => new Map(things.map(({ id, name }) => [id, name]));

export function FilterSelect({ field, label, any, options, value }: FilterSelectProps) {
  return (
    <Select
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => setFilterInAddress(field, event.target.value)}
      className={`max-w-48 shrink-0 *:field-sizing-content ${value ? "[&>select]:border-accent [&>select]:bg-accent-soft" : ""}`}
    >
      <option value="">{any}</option>
      {[...options].map(([choice, name]) => (
        <option key={choice} value={choice}>
          {name}
        </option>
      ))}
    </Select>
  );
}

export function Filters({ children }: { children: ReactNode }) {
  return (
    <search aria-label="Filters" className="gutter relative flex gap-2 overflow-x-auto border-b py-2">
      {children}
    </search>
  );
}
